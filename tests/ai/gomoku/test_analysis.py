import threading

import pytest

from game.ai.gomoku.budget import Budget
from game.core.errors import Refusal
from game.rules.in_a_row import GOMOKU, RowOptions


def test_each_depth_reports_distinct_legal_lines_with_the_best_first(engine):
    options, opening = RowOptions(rule="renju"), [(7, 7), (8, 8), (7, 8)]
    engine.position.set_game(options, opening)
    reports = list(engine.analyse(Budget(depth=6), count=3))
    assert [report.depth for report in reports] == [1, 2, 3, 4, 5, 6]
    lines = reports[-1].lines
    assert len({line.moves[0] for line in lines}) == 3
    assert 0.5 > lines[0].chance >= lines[1].chance >= lines[2].chance > 0
    assert len(lines[0].moves) > 3
    for line in lines:
        state = GOMOKU.start(options, 0)
        for cell in (*opening, *line.moves):
            state = GOMOKU.apply(state, state.to_move, options.grid.name(cell))
    assert len(engine.position.stones) == 3


def test_it_compares_only_the_moves_that_it_is_given(engine, set_up):
    grid = set_up("g8 h8 i8", "h9 a1", side=1)
    *_, report = engine.analyse(Budget(5000), 5, [grid.parse(name) for name in ("o15", "j8", "h8")])
    assert [grid.name(line.moves[0]) for line in report.lines] == ["j8", "o15"]
    assert report.lines[1].chance < 0.001
    with pytest.raises(Refusal):
        next(engine.analyse(Budget(5000), 1, [grid.parse("h8")]))


def test_a_stopped_analysis_still_reports_once(engine, set_up):
    set_up("h8", "i9")
    stop = threading.Event()
    stop.set()
    assert next(engine.analyse(Budget(), 2, stop=stop)).lines[1].moves
