"""What the coach says. "Force" is kept for what is proved; all else is called an estimate."""

from game.ai.coach.findings import Finding
from game.ai.coach.review import HOPELESS, Mark, Review
from game.scenes.games.in_a_row.review.card import Remark, Tone
from game.ui.i18n import _, ngettext

TONES: dict[str, Tone] = {"losing": "bad", "missed": "missed", "mistake": "doubtful"}

_AS_GOOD = 0.1
"""A try whose estimate is this near the best move's is as good."""


def forced_win(side: str, length: int) -> str:
    if length == 1:
        return _("{side} can win with the next move.").format(side=side)
    text = ngettext("{side} can force a win in {n} move.", "{side} can force a win in {n} moves.", length)
    return text.format(side=side)


def with_line(text: str, line: tuple[object, ...]) -> str:
    return f"{text}\n" + _("The numbers on the board show how.") if len(line) > 1 else text


def _percent(chance: float) -> str:
    return f"{round(100 * chance)}%"


def _decided(review: Review, mark: Mark, lost_by: int | None) -> bool:
    return review.options.seat_of_move(mark.number - 1) == lost_by and review.is_final(mark)


def mark_name(review: Review, mark: Mark, lost_by: int | None) -> str:
    if mark.kind == "losing":
        decisive = _decided(review, mark, lost_by) and review.had_hope(mark)
        return _("The losing move") if decisive else _("Allowed a win")
    return _("Missed a win") if mark.kind == "missed" else _("Mistake")


def about_mark(review: Review, mark: Mark, sides: list[str], lost_by: int | None) -> Remark:
    before, after = review.findings[mark.number - 1], review.findings[mark.number]
    seat = review.options.seat_of_move(mark.number - 1)
    if mark.kind == "losing":
        if not _decided(review, mark, lost_by):
            title = _("Move {number} allowed a win")
        elif not review.had_hope(mark):
            title = _("Move {number} sealed the loss")
        else:
            title = _("Move {number} lost the game")
        text = with_line(forced_win(sides[1 - seat], after.win), after.line)
        if before.win:
            text = forced_win(sides[1 - seat], after.win) + "\n" + _("Another move would have won by force.")
    elif mark.kind == "missed":
        title = _("Move {number} missed a win")
        text = ngettext(
            "There was a forced win in {n} move.", "There was a forced win in {n} moves.", before.win
        )
    else:
        title = _("Move {number} was a mistake")
        text = _("By the computer’s estimate, the chance to win fell from {before} to {after}.").format(
            before=_percent(before.chance), after=_percent(1 - after.chance)
        )
    return Remark(title.format(number=mark.number), text, TONES[mark.kind])


def about_position(review: Review, position: int, sides: list[str]) -> str:
    """For a position with no mark, once it has been analysed."""
    found, seat = review.findings[position], review.options.seat_of_move(position)
    if found.win or found.loss:
        return forced_win(sides[seat if found.win else 1 - seat], found.win or found.loss)
    if abs(found.chance - 0.5) < 0.06:
        return _("About even, by the computer’s estimate.")
    leader = seat if found.chance > 0.5 else 1 - seat
    return _("{side}: about {chance} to win, by the computer’s estimate.").format(
        side=sides[leader], chance=_percent(max(found.chance, 1 - found.chance))
    )


def about_try(move: str, is_best: bool, before: Finding, after: Finding, own: str, other: str) -> Remark:
    chance = 1 - after.chance
    odds = _("Estimated chance to win: {chance}.").format(chance=_percent(chance))
    tone: Tone
    if after.lost and after.over:
        title, text, tone = _("{move} wins"), _("That completes the line."), "good"
    elif after.lost:
        title, text, tone = _("{move} wins"), with_line(forced_win(own, after.loss), after.line), "good"
    elif after.win:
        title, text, tone = _("{move} loses"), with_line(forced_win(other, after.win), after.line), "bad"
    elif before.win:
        title, tone = _("{move} is not it"), "doubtful"
        text = _("No forced win was found after it, but another move has one.")
    elif after.over:
        title, text, tone = _("{move} holds"), _("A draw"), "good"
    elif chance < before.chance - _AS_GOOD and not is_best:
        title, text, tone = _("{move} is not the best"), odds, "doubtful"
    elif chance < HOPELESS:
        title, tone = _("{move} fights on"), "good"
        text = _("No forced loss was found after it, though the computer still expects to lose.")
    else:
        title, text, tone = _("{move} holds"), _("No forced loss was found after it.") + f"\n{odds}", "good"
    return Remark(title.format(move=move), text, tone)
