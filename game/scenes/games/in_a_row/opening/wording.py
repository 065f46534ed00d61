"""An opening's steps, moves and refusals, in words."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.colour import Colour
from game.rules.in_a_row import PASS, RowView
from game.rules.in_a_row.openings import ADD, COLOURS, OFFERS, Step, Task
from game.ui.i18n import N_, _, ngettext

REFUSALS = {
    "choice_due": N_("First make the choice beside the board."),
    "outside_zone": N_("This stone must go inside the marked square."),
    "not_an_offer": N_("Keep one of the numbered offers."),
    "offered_already": N_("That move is on offer already."),
    "symmetrical": N_("It is symmetrical to a move on offer: the same position, turned or mirrored."),
    "pass_in_opening": N_("Nobody may pass during the opening."),
}


class Lead(NamedTuple):
    heading: str
    note: str = ""


def move_text(move: str) -> str:
    """Any move that is not a point, as a button or a list says it."""
    if move in OFFERS:
        return ngettext("{n} fifth move", "{n} fifth moves", OFFERS[move])
    texts = {"black": _("Take Black"), "white": _("Take White"), ADD: _("Add two stones"), PASS: _("Pass")}
    return texts.get(move, move)


def recorded_text(step: Step | None, move: str) -> str:
    """A record's move, made at this step."""
    if step and step.task is Task.OFFER and move[-1].isdigit():
        return _("Offer {move}").format(move=move)
    return move_text(move)


def own_lead(view: RowView, step: Step) -> Lead:
    """For the player who is to act."""
    match step.task:
        case Task.PLACE:
            return _placing(view, step)
        case Task.CHOOSE:
            return Lead(_("Choose your colour"), " ".join(_prospects(view, step)))
        case Task.COUNT:
            note = _(
                "Black must offer so many, and White keeps one. The other player may swap colours first."
            )
            return Lead(_("How many fifth moves?"), note)
        case Task.OFFER:
            heading = _("Offer fifth move {number} of {total}").format(number=step.number, total=step.total)
            return Lead(heading, _("White will keep the weakest. No two may be symmetrical."))
        case Task.PICK:
            return Lead(_("Keep one of the offers"), _("It becomes Black’s fifth move, so pick the weakest."))


def others_lead(step: Step, name: str) -> Lead:
    """For the player who waits, and for watchers."""
    texts = {
        Task.PLACE: _("{name} is placing a stone."),
        Task.CHOOSE: _("{name} is choosing a colour."),
        Task.COUNT: _("{name} is choosing how many fifth moves Black must offer."),
        Task.OFFER: _("{name} is offering fifth move {number} of {total}."),
        Task.PICK: _("{name} is picking one of the offers."),
    }
    return Lead("", texts[step.task].format(name=name, number=step.number, total=step.total))


def _placing(view: RowView, step: Step) -> Lead:
    heading, notes = _("Play move {number}").format(number=len(view.moves) + 1), []
    if step.total > 1:
        heading = _("Place stone {number} of {total}").format(number=step.number, total=step.total)
        notes.append(_("You place both colours."))
    if step.zone == 1:
        notes.append(_("It goes on the centre point."))
    elif step.zone:
        notes.append(_("It goes in the central {side}×{side} square.").format(side=step.zone))
    if view.step_after("") and step.zone != 1:
        notes.append(_("Keep the game even: the other player may then take either colour."))
    return Lead(heading, " ".join(notes))


def _prospects(view: RowView, step: Step) -> list[str]:
    after = view.step_after("black")
    if after and after.task is Task.OFFER:
        notes = [
            ngettext(
                "Black is to offer {n} fifth move, and White keeps one.",
                "Black is to offer {n} fifth moves, and White keeps one.",
                after.total,
            )
        ]
    else:
        notes = [_("Black moves next.") if view.turn is Colour.BLACK else _("White moves next.")]
    if ADD in step.choices:
        notes.append(_("You may instead add two stones, and leave the choice to the other player."))
    if OFFERS.keys() & step.choices:
        notes.append(_("Instead of a swap you may offer ten fifth moves, and White keeps one."))
    return notes


def news(view: RowView, seat: int | None, name_of: Callable[[int], str]) -> str:
    """Of a pass or a choice that has just been made, since the board does not show it.

    `seat` is this screen's one player, if it has one.
    """
    if view.just_passed:
        passer = view.seat_of(view.turn.other)
        if passer == seat:
            return _("You passed.")
        return _("{name} passed. A second pass draws.").format(name=name_of(passer))
    opening = view.opening
    if not (opening and opening.moves and opening.moves[-1] in COLOURS):
        return ""
    if len(view.turns) > opening.stones + (view.to_move == seat):  # The chooser may have moved at once.
        return ""
    if seat is None:
        return _("{name} has Black.").format(name=name_of(view.seat_of(Colour.BLACK)))
    return _("You have Black.") if view.colour_of(seat) is Colour.BLACK else _("You have White.")
