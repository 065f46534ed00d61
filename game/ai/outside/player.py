"""The worker's jobs when an outside engine takes part. Whatever is not its business goes to our own player.

An engine's fault is no fault of the worker, so a job returns the `EngineFailure` as its answer.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from game.ai.contract import Control, Question
from game.ai.engine_list import LONGEST_NAME, OutsideEngine, engine_name
from game.ai.gomoku import player as own_player
from game.ai.gomoku.budget import Budget, spare_cores
from game.ai.gomoku.levels import LEVELS
from game.ai.gomoku.loading import wait_for_engine
from game.ai.gomoku.protocol import RULES
from game.ai.gomoku.report import Report
from game.ai.outside.gomocup import GRACE_SECONDS, OPTIONAL_SECONDS, GomocupEngine, Stopped
from game.ai.outside.process import EngineFailure
from game.ai.outside.reports import legal_start, read_reports
from game.core.grid import Cell
from game.rules.in_a_row import PASS, RowOptions, RowPosition, RowView, Rule
from game.rules.in_a_row.openings import ADD, Task

_STAND_IN = list(LEVELS)[-1]
"""The level that decides what the protocol cannot ask."""
_NO_LIMIT_MS = (1 << 31) - 1
_ANALYSIS_SECONDS = 24 * 3600
_TRIAL_SECONDS = 0.2
_TRIAL = RowPosition(RowOptions(), ((7, 7), (8, 8), (9, 7)))
_SWAP2_ANSWERS = {0: (3,), 3: (0, 1, 2), 5: (0, 1)}
"""By the stones on the board: how many an engine may add."""
_PASS = (-1, -1)
_RATING = Budget(nodes=2_000_000)

hint = own_player.hint

_programs: dict[tuple[str, int], GomocupEngine] = {}
"""By path and seat. They end with the worker."""
_swap2_turns: dict[tuple[GomocupEngine, tuple[Cell, ...]], list[Cell]] = {}


def choose_move(question: Question[RowView], control: Control) -> str | EngineFailure | None:
    view, engine = question.view, question.engine
    if engine_name(question.level) is None:
        return own_player.choose_move(question, control)
    if engine is None:
        return EngineFailure("unlisted")
    if view.step and not engine.decides(view.options.opening):
        return own_player.choose_move(replace(question, level=_STAND_IN), control)
    if not view.step and not view.free:
        return PASS
    program = _program(engine, question.seat, control)
    program.info = _info(view.options.rule, question.within(engine.seconds) or 0)
    try:
        if view.step:
            return _swap2_step(program, view)
        if (cell := program.move(view)) == _PASS and view.may_pass:
            return PASS
        _check(program, view, [cell])
        return view.options.grid.name(cell)
    except EngineFailure as failure:
        return failure
    except Stopped:
        return None


def accepts_draw(question: Question[RowView], control: Control) -> bool:
    level = _STAND_IN if engine_name(question.level) else question.level
    return own_player.accepts_draw(replace(question, level=level), control)


def warm_up(question: Question[RowView], control: Control) -> None:
    if question.engine:
        with suppress(EngineFailure):
            _program(question.engine, question.seat, control).start()
    elif question.level in LEVELS:
        own_player.warm_up(question, control)


def introduce(question: Question[OutsideEngine], control: Control) -> OutsideEngine | EngineFailure | None:
    """Tries a program by its path: whether it plays, what it is called, and what else it can do."""
    path, knows_swap2, analyses = Path(question.view.path), False, False
    with closing(GomocupEngine([str(path)], _info("freestyle", _TRIAL_SECONDS), path.parent)) as program:
        program.control = control
        try:
            _legal_move(program, _TRIAL)
            program.info = program.info | {"show_detail": 2}
            with suppress(EngineFailure):
                analyses = bool(list(read_reports(_TRIAL, program.analyse(_TRIAL, 2, OPTIONAL_SECONDS))))
            program.info = _info("standard", _TRIAL_SECONDS)
            with suppress(EngineFailure):
                knows_swap2 = len(program.swap2(_TRIAL.options.grid, (), OPTIONAL_SECONDS)) == 3
        except EngineFailure as failure:
            return failure
        except Stopped:
            return None
    names = (
        "".join(filter(str.isprintable, name)).strip()
        for name in (program.name, path.stem.removeprefix("pbrain-"), "?")
    )
    name = next(filter(None, names))[:LONGEST_NAME].strip()
    return OutsideEngine(name, str(path), knows_swap2=knows_swap2, analyses=analyses)


def reports(engine: OutsideEngine, position: RowPosition, count: int, control: Control) -> Iterator[Report]:
    """For the study board. Of an engine that tells only its move, our own engine rates that move."""
    program, rule = _program(engine, 0, control), position.options.rule
    with suppress(Stopped):
        if engine.analyses:
            program.info = _info(rule, _ANALYSIS_SECONDS) | {"show_detail": 2}
            told = False
            for report in read_reports(position, program.analyse(position, count, GRACE_SECONDS)):
                told = True
                yield report
            if told or control.stop.is_set():
                return
        program.info = _info(rule, engine.seconds)
        move = _legal_move(program, position)
        if own := wait_for_engine(control):
            own.position.set_position(position)
            for report in own.analyse(_RATING, 1, [move], control.stop):
                yield replace(report, is_second_hand=True)


def _program(engine: OutsideEngine, seat: int, control: Control) -> GomocupEngine:
    path = Path(engine.path)
    program = _programs.setdefault((engine.path, seat), GomocupEngine([str(path)], {}, path.parent))
    program.control = control
    return program


def _info(rule: Rule, seconds: float) -> dict[str, int]:
    return {
        "rule": next(code for code, name in RULES.items() if name == rule),
        "timeout_match": 0,
        "time_left": _NO_LIMIT_MS,
        "timeout_turn": round(1000 * seconds),
        "thread_num": spare_cores(),
    }


def _legal_move(program: GomocupEngine, position: RowPosition) -> Cell:
    cell = program.move(position)
    _check(program, position, [cell])
    return cell


def _check(program: GomocupEngine, position: RowPosition, cells: list[Cell]) -> None:
    if len(legal := legal_start(position, cells)) < len(cells):
        program.close()
        cell, grid = cells[len(legal)], position.options.grid
        raise EngineFailure("illegal", grid.name(cell) if grid.holds(cell) else "{},{}".format(*cell))


def _swap2_step(program: GomocupEngine, view: RowView) -> str:
    """The engine tells a whole turn at once, and the rules take it step by step."""
    step, grid = view.step, view.options.grid
    assert step is not None
    before = view.moves[: len(view.moves) + 1 - step.number]
    if (program, before) not in _swap2_turns:
        cells = program.swap2(grid, before)
        if len(cells) not in _SWAP2_ANSWERS[len(before)]:
            raise EngineFailure("illegal", " ".join(map("{0[0]},{0[1]}".format, cells)) or "SWAP")
        _check(program, RowPosition(view.options.plain, before), cells)
        _swap2_turns[program, before] = cells
    cells = _swap2_turns[program, before]
    if step.task is Task.CHOOSE:
        return ("black", "white", ADD)[len(cells)]
    # In a game that was left half-way through its turn, it may now have another answer.
    cell = next((cell for cell in cells[step.number - 1 :] + cells if cell not in view.moves), None)
    return grid.name(cell or _legal_move(program, RowPosition(view.options.plain, view.moves)))
