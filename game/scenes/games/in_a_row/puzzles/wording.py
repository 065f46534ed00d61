"""What is said of a puzzle at each stage."""

from game.ai.coach.puzzles import Puzzle
from game.ai.coach.reasons import decisive, reasons, warning
from game.ai.coach.solving import Solving
from game.ai.coach.threats import Threat
from game.rules.in_a_row import RowPosition
from game.scenes.games.in_a_row.board import Light, lit
from game.scenes.games.in_a_row.review.card import Remark
from game.scenes.games.in_a_row.review.wording import how_it_wins
from game.scenes.games.in_a_row.shapes import explain, side_made, threat_name, to_move
from game.ui.i18n import _, ngettext


def about_puzzle(solving: Solving, sides: list[str], thinking: str) -> Remark:
    puzzle = solving.puzzle
    if solving.stage == "solved":
        return _solved(solving)
    if solving.stage == "wrong":
        return _wrong(solving, sides)
    title = ngettext("Win in {n} move", "Win in {n} moves", puzzle.length)
    title = _("Find the defence") if puzzle.threat else title
    if solving.stage == "checking":
        return Remark(title, thinking)
    remark = _defending(solving, sides, title) if puzzle.threat else _attacking(solving, sides, title)
    if solving.hint:
        quiet = _("Play {move}.").format(move=puzzle.options.grid.name(solving.hint))
        text, lights = explain_defence(puzzle) if puzzle.threat else explain(solving.view, solving.hint)
        return Remark(title, text or quiet, lights=lights or remark.lights)
    return remark


def _attacking(solving: Solving, sides: list[str], title: str) -> Remark:
    puzzle, view = solving.puzzle, solving.view
    if solving.moves_made:
        last = len(puzzle.cells) + 2 * (solving.moves_made - 1)
        made, lights = explain(view.before(last), view.moves[last])
        slower = solving.moves_made + solving.left > puzzle.length
        verdict = _("That wins too, though more slowly.") if slower else _("That keeps the win.")
        to_go = ngettext("{n} move to go.", "{n} moves to go.", solving.left)
        return Remark(title, f"{made}\n{verdict} {to_go}".strip(), lights=lights)
    text = to_move(sides[solving.colour])
    if puzzle.source is not None and puzzle.length > 2:
        text += "\n" + (
            _("It takes threes as well as fours.") if puzzle.threes else _("Fours alone can win.")
        )
    return Remark(title, text)


def _defending(solving: Solving, sides: list[str], title: str) -> Remark:
    """A threat that is not on the board yet is named, but only a hint shows where it is."""
    puzzle, view, other = solving.puzzle, solving.view, solving.colour.other
    text, threat = "", warning(view)
    if threat:
        text = side_made(sides[other], threat, puzzle.options)
    elif fork := _fork_to_come(puzzle):
        text = _("{side} threatens a forced win, with {threat}.")
        text = text.format(side=sides[other], threat=threat_name(fork, puzzle.options))
    task = to_move(sides[solving.colour]) + " " + _("All moves but one are proved to lose.")
    return Remark(title, f"{text}\n{task}".strip(), lights=lit(threat))


def _fork_to_come(puzzle: Puzzle) -> Threat | None:
    """With which the opponent would win, if it were to move."""
    passed = RowPosition(puzzle.options, puzzle.cells, passes=(len(puzzle.cells),))
    fork = decisive(passed, puzzle.threat_line, passed.turn)
    return fork[1] if fork else None


def explain_defence(puzzle: Puzzle) -> tuple[str, tuple[Light, ...]]:
    """What the solution stops, also where that is several moves away."""
    start, move = RowPosition(puzzle.options, puzzle.cells), puzzle.line[0]
    text, lights = explain(start, move)
    is_named = any(reason.does in ("blocks", "prevents") for reason in reasons(start, move))
    if is_named or (fork := _fork_to_come(puzzle)) is None:
        return text, lights
    stops = _("{move} stops a forced win with {threat}.")
    stops = stops.format(move=puzzle.options.grid.name(move), threat=threat_name(fork, puzzle.options))
    return f"{stops} {text}".strip(), lit(fork) + lights


def _solved(solving: Solving) -> Remark:
    puzzle, title = solving.puzzle, _("Solved with a hint") if solving.helped else _("Solved!")
    if puzzle.threat:
        does, lights = explain_defence(puzzle)
        text = _("Every other move is proved to lose. After this one, no forced win was found.")
        return Remark(title, f"{does}\n{text}".strip(), "good", lights)
    text = ngettext("You won in {n} move.", "You won in {n} moves.", solving.moves_made)
    if solving.moves_made > puzzle.length:
        text += "\n" + _("It can be done in {number}.").format(number=puzzle.length)
    return Remark(title, text, "good")


def _wrong(solving: Solving, sides: list[str]) -> Remark:
    name, found = solving.puzzle.options.grid.name, solving.refutation
    move = name(solving.view.moves[-1])
    if found.win:
        text, lights = how_it_wins(solving.view, found, sides)
        return Remark(_("{move} loses").format(move=move), text, "bad", lights)
    if solving.puzzle.threat:  # It was proved when the puzzle was made, by a search that may see further.
        return Remark(_("{move} loses").format(move=move), _("All moves but one are proved to lose."), "bad")
    text = _("A draw")
    if found.best:
        text = _("After the reply {move}, no forced win was found.").format(move=name(found.best))
    return Remark(_("{move} is not it").format(move=move), text, "doubtful")
