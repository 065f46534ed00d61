"""What the coach says. It says "force" only of what is proved, and calls all else an estimate."""

from game.ai.coach.review import Mark, Review
from game.ai.coach.trial import Trial
from game.core.colour import Colour
from game.scenes.games.in_a_row.review.card import Remark, Tone
from game.ui.i18n import _, ngettext

TONES: dict[str, Tone] = {"losing": "bad", "missed": "missed", "mistake": "doubtful"}


def forced_win(side: str, length: int) -> str:
    if length == 1:
        return _("{side} can win with the next move.").format(side=side)
    text = ngettext("{side} can force a win in {n} move.", "{side} can force a win in {n} moves.", length)
    return text.format(side=side)


def with_line(text: str, line: tuple[object, ...]) -> str:
    return f"{text}\n" + _("The numbers on the board show how.") if len(line) > 1 else text


def _percent(chance: float) -> str:
    return f"{round(100 * chance)}%"


def mark_name(review: Review, mark: Mark, lost_by: Colour | None) -> str:
    if mark.kind == "losing":
        decisive = review.decided(mark, lost_by) and review.had_hope(mark)
        return _("The losing move") if decisive else _("Allowed a win")
    return _("Missed a win") if mark.kind == "missed" else _("Mistake")


def about_mark(review: Review, mark: Mark, sides: list[str], lost_by: Colour | None) -> Remark:
    before, after = review.findings[mark.number - 1], review.findings[mark.number]
    winner = sides[review.mover(mark).other]
    if mark.kind == "losing":
        if not review.decided(mark, lost_by):
            title = _("Move {number} allowed a win")
        elif not review.had_hope(mark):
            title = _("Move {number} sealed the loss")
        else:
            title = _("Move {number} lost the game")
        text = with_line(forced_win(winner, after.win), after.line)
        if before.win:
            text = forced_win(winner, after.win) + "\n" + _("Another move would have won by force.")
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
    found, turn = review.findings[position], review.game.colour_of_move(position)
    if found.win or found.loss:
        return forced_win(sides[turn if found.win else turn.other], found.win or found.loss)
    if abs(found.chance - 0.5) < 0.06:
        return _("About even, by the computer’s estimate.")
    leader = turn if found.chance > 0.5 else turn.other
    return _("{side}: about {chance} to win, by the computer’s estimate.").format(
        side=sides[leader], chance=_percent(max(found.chance, 1 - found.chance))
    )


def about_trial(review: Review, trial: Trial, sides: list[str], thinking: str) -> Remark:
    own, other, after = sides[trial.start.turn], sides[trial.start.turn.other], trial.after
    if trial.tried is None:
        aim = _("There is a forced win here.") if trial.before.win else _("The coach will judge each try.")
        title = _("Find a better move") if trial.number + 1 in review.marks else _("Try a move")
        return Remark(title, _("{side} to move.").format(side=own) + f"\n{aim}")
    move = review.options.grid.name(trial.tried)
    if after is None:
        return Remark(move, thinking)
    odds = _("Estimated chance to win: {chance}.").format(chance=_percent(1 - after.chance))
    match trial.verdict:
        case "wins" if after.over:
            title, text = _("{move} wins"), _("That completes the line.")
        case "wins":
            title, text = _("{move} wins"), with_line(forced_win(own, after.loss), after.line)
        case "loses":
            title, text = _("{move} loses"), with_line(forced_win(other, after.win), after.line)
        case "misses_win":
            title = _("{move} is not it")
            text = _("No forced win was found after it, but another move has one.")
        case "draws":
            title, text = _("{move} holds"), _("A draw")
        case "worse":
            title, text = _("{move} is not the best"), odds
        case "fights_on":
            title = _("{move} fights on")
            text = _("No forced loss was found after it, though the computer still expects to lose.")
        case _:
            title, text = _("{move} holds"), _("No forced loss was found after it.") + f"\n{odds}"
    tone: Tone = "good" if trial.works else "bad" if trial.verdict == "loses" else "doubtful"
    return Remark(title.format(move=move), text, tone)
