"""Outside engines. No program runs: the worker's answers are given by hand."""

from collections.abc import Iterator
from pathlib import Path

from game.ai.engine_list import OutsideEngine
from game.ai.outside.process import EngineFailure
from game.scenes.games.in_a_row.engines.listing import EnginesDialog
from tools.driver import Driver
from tools.screens.computer import stand_in

_PATH = "/games/gomoku/engines/2026/tournament/pbrain-rapfi.exe"


def tour(game: Driver) -> Iterator[str]:
    with stand_in() as computer:
        game.kind("gomoku").setup().set(opening="swap2")
        game.open_mode("gomoku", "engines")
        dialog = game.shell.overlays[-1]
        assert isinstance(dialog, EnginesDialog)
        for answer in (OutsideEngine("Rapfi", _PATH), EngineFailure("silent")):
            dialog.try_out(Path(_PATH))
            computer.say("answer", answer)
            game.send(dt=0.5)
        yield "engines-list"
        game.key("escape")
        game.shell.change(engine_sides=("engine:Rapfi", "8"))
        game.send(dt=0.5)
        yield "engines-set-up"
        game.open("#play")
        computer.say("answer", EngineFailure("illegal", "h8"))
        game.wait(1, step=0.5)
        yield "engines-fault"
        game.key("escape")
