"""The player's words that many screens share, most of them for the codes of the rules and the storage."""

from collections.abc import Mapping, Sequence

from game.ai.cast import NAMES, rival_named
from game.ai.engine_list import OutsideEngine, find_engine
from game.core.errors import Refusal
from game.core.match import AGREED_DRAW, LEAVE, RESIGN, TIMEOUT
from game.core.record import Player
from game.rules.catalogue import BadMove
from game.storage.problems import Problem
from game.ui.i18n import N_, _, number

RULE_NOTES = {
    "freestyle": N_("Five or more in a row wins."),
    "standard": N_("Exactly five wins; six does not."),
    "renju": N_("The first player has forbidden points."),
}
_LONGEST_QUOTE = 160
_REFUSALS = {
    "game_over": N_("The game is over."),
    "not_your_turn": N_("It is not your turn."),
    "occupied": N_("That place is taken."),
    "off_board": N_("That is off the board."),
    "nothing_to_undo": N_("There is no move to take back."),
    "nothing_to_redo": N_("There is no move to bring back."),
    "undo_off": N_("Moves cannot be taken back in this game."),
    "undo_limit": N_("No more take-backs until a move is made."),
    "time_is_up": N_("The time has run out, and a take-back gives none back."),
    "no_path": N_("No way through: the path is blocked."),
    "no_ball": N_("Pick a ball first."),
    "double_three": N_("Forbidden in renju: it makes two open threes at once."),
    "double_four": N_("Forbidden in renju: it makes two fours at once."),
    "overline": N_("Forbidden in renju: it makes six or more in a row."),
    "offline": N_("There is no connection to the server."),
    "stale_move": N_("The position has just changed. Look again."),
    "declined": N_("Your offer was declined."),
    "already_declined": N_("That was declined. You may ask again after the next move."),
    "offer_pending": N_("An offer is waiting for its answer."),
    "no_offer": N_("The offer has lapsed."),
    "in_tournament": N_("A tournament has no take-backs or rematches."),
    "not_seated": N_("You are watching."),
    "line_does_not_fit": N_("A line that long does not fit on this sheet."),
}

ENDINGS = {
    RESIGN: N_("By resignation"),
    TIMEOUT: N_("The time ran out"),
    LEAVE: N_("The other player left"),
    AGREED_DRAW: N_("By agreement"),
}

_NEWER_FILE = N_("A newer Quadrille made this file. Update to open it.")
_FILE_REFUSALS = {
    "file_missing": N_("There is no such file."),
    "file_unreadable": N_("The file cannot be read."),
    "file_too_large": N_("The file is larger than 10 MB, too large for a game."),
    "file_damaged": N_("The file is damaged or cut off."),
    "newer_file": _NEWER_FILE,
    "newer_rules": _NEWER_FILE,
    "no_such_rules": N_("The file names a version of the rules that has never existed."),
    "unknown_game": N_("The file holds a game that this Quadrille does not know."),
    "bad_players": N_("The file's players do not fit its game."),
    "would_overwrite": N_(
        "A file of this name exists and is not a game that can be replaced. Pick another name."
    ),
    "disk_full": N_("The disk is full."),
    "read_only": N_("The folder is read-only."),
    "locked": N_("Another program is holding the file."),
    "cannot_write": N_("The file cannot be written under this name."),
    "other": N_("The disk reported an error."),
}


def refusal_text(code: str, own: Mapping[str, str] | None = None) -> str:
    """`own` holds a game's own wording, marked with `N_`."""
    return _((own or {}).get(code) or _REFUSALS.get(code) or N_("That is not allowed."))


def engine_fault(failure: Refusal) -> str:
    """What an outside engine did wrong."""
    detail = "".join(filter(str.isprintable, failure.detail))[:_LONGEST_QUOTE]
    text = {
        "unlisted": _("It is not in your list. Add it under Gomoku, Engines."),
        "missing": _("Its file is not there."),
        "no_start": _("The system cannot run its file."),
        "died": _("It closed without an answer."),
        "silent": _("It did not answer in time."),
        "floods": _("It kept writing and did not answer."),
        "error": _("It reported an error."),
        "illegal": _("Its move is against the rules."),
    }[failure.code]
    return f"{text} ({detail})" if detail and failure.code != "missing" else text


def stand_in_text(engines: Sequence[OutsideEngine], players: Sequence[Player], opening: str) -> str:
    """Nothing if every outside engine among the players makes its own choices."""
    found = (find_engine(engines, player.level) for player in players)
    names = ", ".join(
        dict.fromkeys(engine.name for engine in found if engine and not engine.decides(opening))
    )
    return names and _("Quadrille plays the opening for {name}.").format(name=names)


def file_refusal(refusal: Refusal) -> str:
    if isinstance(refusal, BadMove):
        move = _("Move {number} ({move}) breaks the rules.").format(
            number=refusal.number, move=refusal.detail
        )
        return f"{move} {_(_REFUSALS[refusal.code])}" if refusal.code in _REFUSALS else move
    return _(_FILE_REFUSALS.get(refusal.code) or N_("The file's options do not fit its game."))


def problem_text(problem: Problem) -> tuple[str, str]:
    """A title and a message."""
    if problem.code == "cannot_save":
        advice = _("You can play on, but nothing is kept until saving works again.")
        return _("Cannot save"), f"{_(_FILE_REFUSALS[problem.detail])} {advice}\n{problem.path}"
    title, text = {
        "settings_damaged": (
            _("The settings were damaged"),
            _("What could not be read is back at its default. The damaged file is kept:"),
        ),
        "settings_newer": (
            _("The settings are from a newer Quadrille"),
            _("The file is left as it is, so what you change now lasts only until you exit:"),
        ),
        "library_damaged": (_("The library of games was damaged"), _salvage_text(problem.detail)),
        "library_empty": (
            _("The library of games was empty"),
            _(
                "Its file had been cut to 0 bytes, so no game could be saved from it. "
                "A new library has been started. If you have a backup, exit and copy it to:"
            ),
        ),
        "library_newer": (
            _("The library is from a newer Quadrille"),
            _("The file is left as it is, so the games that you play now last only until you exit:"),
        ),
        "puzzles_damaged": (
            _("The puzzle progress was damaged"),
            _("It starts afresh. The damaged file is kept:"),
        ),
        "puzzles_newer": (
            _("The puzzle progress is from a newer Quadrille"),
            _("The file is left as it is, so what you solve now counts only until you exit:"),
        ),
        "game_damaged": (
            _("A saved game cannot be read"),
            _("It is damaged, or from a newer Quadrille. It stays in the library:"),
        ),
    }[problem.code]
    return title, f"{text}\n{problem.path}"


def _salvage_text(detail: str) -> str:
    saved, salvaged, total = detail.partition("/")
    if not salvaged:
        return _("What can be read of it is shown, and it will be mended once saving works:")
    count = _("Games saved: {saved} of {all}.") if total else _("Games saved: {saved}.")
    count = count.format(saved=number(int(saved)), all=number(int(total or 0)))
    return f"{count}\n" + _("The damaged file is kept:")


def help_mark(used_undo: bool, used_hint: bool) -> str:
    """Goes with a score wherever it shows."""
    if used_undo and used_hint:
        return _("with help")
    return _("with undo") if used_undo else _("with hints") if used_hint else ""


def shown_name(name: str) -> str:
    """A computer's is translated."""
    rival = rival_named(name)
    return _("{rival} (computer)").format(rival=_(NAMES[rival])) if rival else name


def time_text(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(seconds, 60))


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def continue_text(score: int | None) -> str:
    return joined(_("Continue"), number(score) if score else "")
