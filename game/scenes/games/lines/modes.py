"""The modes of Color Lines in the player's words."""

from game.core.rules import PUZZLE
from game.rules.lines import LinesOptions, Preview, Shape, mode_of
from game.rules.lines.options import CHALLENGE, CUSTOM
from game.ui.i18n import _, ngettext, pgettext


def mode_names() -> dict[str, str]:
    return {
        "classic": pgettext("lines", "Classic"),
        "arcade": pgettext("lines", "Arcade"),
        "easy": pgettext("lines", "Easy"),
        "large": pgettext("lines", "Large"),
        "squares": shape_names()["squares"],
        "blocks": shape_names()["blocks"],
        CUSTOM: pgettext("lines", "Custom"),
    }


def shape_names() -> dict[Shape, str]:
    return {"lines": _("Lines"), "squares": _("Squares"), "blocks": _("Blocks")}


def preview_names() -> dict[Preview, str]:
    return {"cells": _("In their cells"), "colours": _("Colours only"), "none": _("No preview")}


def table_name(table: str) -> str:
    """For a name from `variant_of`. Nothing for the classic game with its full preview."""
    *words, preview = table.split() or [""]
    parts = [mode_names().get(words[0], "")] if words else []
    if len(words) > 1:
        parts[0] += f" {words[1]}×{words[1]}"
    parts += [name for key, name in preview_names().items() if key == preview != "cells"]
    return {CHALLENGE: _("Challenge"), PUZZLE: _("Puzzle")}.get(table, " · ".join(parts))


def mode_title(options: LinesOptions) -> str:
    """Nothing for the classic game, or for a challenge."""
    mode = mode_of(options)
    return "" if mode == "classic" else mode_names().get(mode, "")


def goal_text(options: LinesOptions) -> str:
    if options.shape == "squares":
        return _("Four of a colour in a square vanish.")
    if options.shape == "blocks":
        return _("Seven of a colour that touch vanish.")
    return ngettext(
        "{n} of a colour in a line vanishes.", "{n} of a colour in a line vanish.", options.length
    )


def about(options: LinesOptions) -> str:
    if options.arcade:
        return _("Jokers, bombs, stones and combos. Each level is harder.")
    colours = ngettext("{n} colour", "{n} colours", options.colours)
    return f"{options.size}×{options.size} · {colours}\n{goal_text(options)}"
