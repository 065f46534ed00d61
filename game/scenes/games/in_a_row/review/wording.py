"""What the coach says. It says "force" only of what is proved, and calls all else an estimate."""

from collections.abc import Sequence

from game.ai.coach.findings import Finding
from game.ai.coach.reasons import decisive, threat_left, warning
from game.ai.coach.review import Mark, Review
from game.ai.coach.threats import threat_made
from game.ai.coach.trial import Trial
from game.core.colour import Colour
from game.rules.in_a_row import RowPosition
from game.scenes.games.in_a_row.board import GREEN, Light, lit
from game.scenes.games.in_a_row.review.card import Remark, Tone
from game.scenes.games.in_a_row.shapes import explain, side_made, threat_name, to_move
from game.ui.i18n import _, ngettext

TONES: dict[str, Tone] = {"losing": "bad", "overlooked": "missed", "missed": "missed", "mistake": "doubtful"}


def forced_win(side: str, length: int) -> str:
    if length == 1:
        return _("{side} can win with the next move.").format(side=side)
    text = ngettext("{side} can force a win in {n} move.", "{side} can force a win in {n} moves.", length)
    return text.format(side=side)


def with_line(text: str, line: tuple[object, ...]) -> str:
    return f"{text}\n" + _("The numbers on the board show how.") if len(line) > 1 else text


def how_it_wins(position: RowPosition, found: Finding, sides: Sequence[str]) -> tuple[str, tuple[Light, ...]]:
    """For a position with a proved result: who wins, and with what."""
    winner, options = position.turn if found.win else position.turn.other, position.options
    text = forced_win(sides[winner], found.win or found.loss)
    if threat := threat_left(position, found.win):
        return f"{side_made(sides[winner], threat, options)} {text}", lit(threat)
    if not (fork := decisive(position, found.line, winner)):
        return with_line(text, found.line), ()
    how = _("The key is {move}, which makes {threat}.")
    how = how.format(threat=threat_name(fork[1], options), move=options.grid.name(fork[0]))
    return with_line(f"{text} {how}", found.line), lit(fork[1])


def _percent(chance: float) -> str:
    return f"{round(100 * chance)}%"


def mark_name(review: Review, mark: Mark, lost_by: Colour | None) -> str:
    if mark.kind == "losing":
        return _("The losing move") if review.decided(mark, lost_by) else _("Allowed a win")
    if mark.kind == "mistake" and review.decided(mark, lost_by):
        return _("Probably the losing move")
    return {"missed": _("Missed a win"), "overlooked": _("Overlooked a threat")}.get(mark.kind, _("Mistake"))


def about_mark(
    review: Review, mark: Mark, sides: list[str], lost_by: Colour | None, own: Colour | None
) -> Remark:
    before, after = review.findings[mark.number - 1], review.findings[mark.number]
    position, mover, options = review.game.before(mark.number), review.mover(mark), review.options
    lights: tuple[Light, ...] = ()
    if mark.kind == "mistake":
        is_loss = review.decided(mark, lost_by)
        title = _("Move {number} probably lost") if is_loss else _("Move {number} was a mistake")
        text = _("By the computer’s estimate, the chance to win fell from {before} to {after}.").format(
            before=_percent(before.chance), after=_percent(1 - after.chance)
        )
    elif mark.kind == "missed":
        title = _("Move {number} missed a win")
        text = ngettext(
            "There was a forced win in {n} move.", "There was a forced win in {n} moves.", before.win
        )
        start = review.game.before(mark.number - 1)
        if threat := threat_left(start, before.win):
            text, lights = f"{side_made(sides[mover], threat, options)} {text}", lit(threat, GREEN)
        elif fork := decisive(start, before.line, mover):
            # No point is named: that is for the player to find.
            text += " " + _("Look for {threat}.").format(threat=threat_name(fork[1], options))
    else:
        text, lights = how_it_wins(position, after, sides)
        if threat := threat_left(position, after.win):
            left = _("You left {threat}.") if mover == own else _("{side} left {threat}.")
            left = left.format(side=sides[mover], threat=threat_name(threat, options))
            text = f"{left} {forced_win(sides[mover.other], after.win)}"
        if mark.kind == "overlooked":
            title, text = _("Move {number} overlooked a threat"), f"{text}\n{_lost_before(before)}"
        elif review.decided(mark, lost_by):
            title = _("Move {number} lost the game")
        else:
            title = _("Move {number} allowed a win")
        if before.win:
            text += "\n" + _("Another move would have won by force.")
    if mark.kind in ("mistake", "missed") and review.decided(mark, lost_by):
        text += "\n" + _("From here on, the computer expected a loss.")
    return Remark(title.format(number=mark.number), text, TONES[mark.kind], lights)


def _lost_before(before: Finding) -> str:
    if not before.loss:
        return _("The computer already expected a loss, but another move fights on.")
    return ngettext(
        "The game was already lost, but only to a win in {n} move.",
        "The game was already lost, but only to a win in {n} moves.",
        before.loss,
    )


def about_position(review: Review, number: int, sides: list[str], title: str, with_proof: bool) -> Remark:
    """For a position with no mark. `with_proof` says whether a winning line is on the board."""
    position, found = review.game.before(number), review.findings.get(number)
    turn, said = position.turn, []
    threat = threat_made(position, *position.history[-1]) if number else None
    if found and found.line and with_proof and not threat:
        text, lights = how_it_wins(position, found, sides)
        return Remark(title, text, lights=lights)
    if threat:
        said.append(side_made(sides[threat.colour], threat, review.options))
    if found is None:
        said.append(_("This position has not been analysed yet."))
    elif found.win or found.loss:
        said.append(forced_win(sides[turn if found.win else turn.other], found.win or found.loss))
    elif abs(found.chance - 0.5) < 0.06:
        said.append(_("About even, by the computer’s estimate."))
    else:
        leader, chance = (turn, found.chance) if found.chance > 0.5 else (turn.other, 1 - found.chance)
        odds = _("{side}: about {chance} to win, by the computer’s estimate.")
        said.append(odds.format(side=sides[leader], chance=_percent(chance)))
    return Remark(title, "\n".join(said), lights=lit(threat))


def about_trial(review: Review, trial: Trial, sides: list[str], thinking: str) -> Remark:
    own, after = sides[trial.start.turn], trial.after
    if trial.tried is None:
        aim = _("There is a forced win here.") if trial.before.win else _("The coach will judge each try.")
        if trial.before.loss:
            aim = _("Every move loses here. Find the one that lasts longest.")
        title = _("Find a better move") if trial.number + 1 in review.marks else _("Try a move")
        return Remark(title, to_move(own) + f"\n{aim}", lights=lit(warning(trial.start)))
    move = review.options.grid.name(trial.tried)
    if after is None:
        return Remark(move, thinking)
    odds = _("Estimated chance to win: {chance}.").format(chance=_percent(1 - after.chance))
    why, lights = explain(trial.start, trial.tried)
    match trial.verdict:
        case "wins" if after.over:
            title, text, why, lights = _("{move} wins"), _("That completes the line."), "", ()
        case "wins":
            title, text = _("{move} wins"), with_line(forced_win(own, after.loss), after.line)
        case "lasts_longest":
            title = _("{move} lasts longest")
            text = _("Every move loses here.") + " " + forced_win(sides[trial.view.turn], trial.before.loss)
        case "lost_anyway" if not after.win:
            title, text = _("{move} loses"), _("Every move loses here.")
        case "loses" | "lost_anyway":
            title = _("{move} loses sooner") if trial.before.loss else _("{move} loses")
            why, (text, lights) = "", how_it_wins(trial.view, after, sides)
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
    tone: Tone = "good" if trial.works else "bad" if after.win else "doubtful"
    return Remark(title.format(move=move), f"{why}\n{text}".strip(), tone, lights)
