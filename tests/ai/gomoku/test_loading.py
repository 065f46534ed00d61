import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from game.ai.gomoku.budget import Budget
from game.rules.in_a_row import RowOptions

ROOT = Path(__file__).parents[3]
needs_xdg = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")


def run_python(folder, source, **environment):
    script = folder / "script.py"
    if not script.exists():
        script.write_text(textwrap.dedent(source))
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **environment}
    done = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_without_numba_the_same_source_searches_alike(engine, tmp_path):
    moves = [(7, 7), (8, 8), (8, 6), (6, 8), (7, 8), (7, 6)]
    engine.position.set_game(RowOptions(rule="renju"), moves)
    source = f"""
        import sys
        sys.modules["numba"] = None
        from game.ai.gomoku.engine import Budget, Engine
        from game.rules.in_a_row import RowOptions
        engine = Engine()
        engine.position.set_game(RowOptions(rule="renju"), {moves})
        print(engine.think(Budget(nodes=500)))
    """
    assert run_python(tmp_path, source) == str(engine.think(Budget(nodes=500)))


def test_games_that_need_no_engine_do_not_import_it(tmp_path):
    source = """
        import sys
        import game.ai.roster
        from game.ai.contract import Control, Question
        from game.ai.tic_tac_toe import player
        from game.rules.in_a_row import RowOptions, RowView
        for options, level in ((RowOptions(3, 3, 3), "master"), (RowOptions(), "scanner")):
            question = Question(RowView(options, ((0, 0),)), level, 0)
            player.warm_up(question, Control())
            player.choose_move(question, Control())
        print({"numba", "numpy"} & set(sys.modules))
    """
    assert run_python(tmp_path, source) == "set()"


def test_the_first_levels_answer_without_numba_or_a_cache(tmp_path):
    source = """
        import sys
        from game.ai.contract import Control, Question
        from game.ai.gomoku import player
        from game.rules.in_a_row import RowOptions, RowView
        for level in "123":
            question = Question(RowView(RowOptions(rule="renju"), ((7, 7),)), level, 0)
            player.warm_up(question, Control())
            player.choose_move(question, Control())
        print("numba" in sys.modules, "game.ai.jit" in sys.modules)
    """
    assert run_python(tmp_path, source) == "False False"


RECURSION = """
    from game.ai.jit import exported

    @exported
    def factorial(n: int) -> int:
        return n * factorial(n - 1) if n else 1

    print(factorial(5), len(factorial.stats.cache_hits))
"""


@needs_xdg
def test_a_second_launch_uses_the_cache_even_after_a_move_and_a_zeroed_block_is_mended(tmp_path):
    pytest.importorskip("numba")
    home = str(tmp_path / "cache")
    assert run_python(tmp_path, RECURSION, XDG_CACHE_HOME=home) == "120 0"
    moved = tmp_path / "там"
    moved.mkdir()
    assert run_python(moved, RECURSION, XDG_CACHE_HOME=home) == "120 1"
    (damaged,) = tmp_path.rglob("*.nbc")
    with damaged.open("r+b") as file:
        file.seek(1024)
        file.write(bytes(4096))
    assert run_python(tmp_path, RECURSION, XDG_CACHE_HOME=home) == "120 0"
    assert run_python(tmp_path, RECURSION, XDG_CACHE_HOME=home) == "120 1"


@needs_xdg
def test_it_compiles_with_nowhere_to_keep_a_cache(tmp_path):
    pytest.importorskip("numba")
    (tmp_path / "a file").touch()
    assert run_python(tmp_path, RECURSION, XDG_CACHE_HOME=str(tmp_path / "a file")) == "120 0"
