"""The players, the moment, the results and the medals."""

import time
from collections.abc import Iterator

from game.core.record import Player
from game.progress.events import Earned, Finished
from game.rules.catalogue import replay
from tools.driver import Driver
from tools.sample_games import YOU, battle, in_a_row, lines

_DAY = 24 * 3600


def _play_for_weeks(game: Driver) -> None:
    records = [lines(turns, finish=True) for turns in (8, 20, 12, 31, 26, 45, 18, 52, 40, 70, 58, 95)]
    for index, level in enumerate("1122232334"):
        moves = "h8 a1 h9 a2 h10 a3 h11 a4 " + ("o1 a5" if index in (2, 5, 6, 9) else "h12")
        records.append(in_a_row(moves, (YOU, Player(level=level))))
    records += [battle(seed, (YOU, Player(level="cabin-boy"))) for seed in range(3)]
    for index, record in enumerate(records):
        event = Finished.of(record, replay(record))._replace(id=str(index))
        game.shell.progress.count(event, time.time() - (len(records) - index) * _DAY)


def tour(game: Driver) -> Iterator[str]:
    progress = game.shell.progress
    game.shell.change(name="Марта")
    _play_for_weeks(game)
    progress.finish(Finished.puzzle("gomoku", "tour", False, "journey/1/1", 2))
    for name, earned in (
        ("stars", progress.news.pop()),
        ("rival", Earned("first", "gomoku", rival="5")),
        ("medal", Earned("first", "lines", medals=("blind",))),
        ("medals", Earned("first", medals=("five", "nine", "fox", "anchor"))),
    ):
        progress.news.append(earned)
        game.wait(2, step=1)
        yield f"moment-{name}"
        game.wait(3, step=1)
    game.open("#players")
    game.open("#answer 1")
    game.write("Оля")
    yield "players-new"
    game.key("return")
    game.open("#players")
    yield "players"
    game.open("#edit 1")
    game.open("#answer 0")
    yield "players-remove"
    game.open("#answer 1")
    yield "players-removed"
    game.open("#restore 0")
    game.open("#answer 0")
    game.until(lambda: game.shell.catch_up.done)
    yield "medals"
    for page in range(3):
        game.scroll("#medals", -7)
        yield f"medals-{page + 2}"
    game.open("#page 1")
    for index, name in enumerate(game.shell.games):
        game.open(f"#kind {index}")
        yield f"results-{name}"
    game.shell.go_home()
    for name in ("gomoku", "sea-battle"):
        game.kind(name).setup().set(opponent="person")
        game.kind(name).set_up()
        game.wait(0.5)
        yield f"seats-{name}"
        game.key("escape")
