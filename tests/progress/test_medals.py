"""Every medal is earned by games that the real rules have played."""

import time
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from game.ai.fleet_puzzle.generator import generate
from game.core.record import Move, Player
from game.core.resources import ASSETS
from game.progress.events import Finished
from game.progress.medals import MEDALS
from game.rules.catalogue import new_record, replay
from game.rules.in_a_row import RowOptions
from game.rules.lines import LinesOptions, find_path, parse_move
from game.rules.lines.options import MODES
from game.rules.lines_together.lattice import PLACES, STEPS, beside, is_corridor, sides, trail
from game.rules.lines_together.world import TogetherOptions
from game.rules.sea_battle import RUSSIAN, SALVO, SeaBattleOptions, fleet_text, random_fleet
from tools.sample_games import YOU, lines

SEEDS = count(1)
FIVE = "h8 a1 h9 a3 h10 a5 h11 a7 h12"


def played(game, options, moves, players=(), seed=None):
    record = new_record(game, options, seed or next(SEEDS), players)
    match = replay(record)
    for text in moves:
        match.play(Move(match.to_act[0], text))
    record = replace(record, moves=tuple(match.moves))
    return record if match.outcome else replace(record, stopped_at=len(match.moves))


def gomoku(level, moves=FIVE, white=False, **options):
    players = (YOU, Player(level=level))
    return played("gomoku", RowOptions(**options), moves.split(), players[::-1] if white else players)


def classic(turns, **options):
    record = lines(turns)
    return played("lines", LinesOptions(**options), [move.text for move in record.moves], seed=record.seed)


def battle(level, lost=0, misses=0, options=RUSSIAN):
    """The computer sinks so many ships and otherwise misses; the player misses so often, and then never."""
    record = new_record("sea-battle", options, next(SEEDS), (YOU, Player(level=level)))
    match, fleet = replay(record), random_fleet(options, 5)
    hulls = [cell for ship in fleet for cell in ship.cells]
    water = [cell for cell in options.grid.cells() if cell not in hulls]
    plans = [water[:misses] + hulls + water, [cell for ship in fleet[:lost] for cell in ship.cells] + water]
    for seat in (0, 1):
        match.play(Move(seat, fleet_text(options, fleet)))
    while match.to_act:
        seat = match.to_act[0]
        view = match.view(seat)
        cells = [cell for cell in dict.fromkeys(plans[seat]) if cell not in view.fields[1 - seat].known]
        match.play(Move(seat, " ".join(map(options.grid.name, cells[: view.salvo_size(seat)]))))
    return replace(record, moves=tuple(match.moves))


def fleet_puzzle(grade, seed):
    options = generate(6, grade, seed)
    state = replay(new_record("fleet-puzzle", options, 1)).state
    hidden = {cell for ship in state.fleet for cell in ship.cells} - state.view.ship
    return played("fleet-puzzle", options, [f"ship {options.grid.name(cell)}" for cell in hidden])


def together(turns, friend):
    """One agent walks to make the moves of a stored game of Color Lines."""
    game = lines(turns, finish=True)
    players = (Player("Ann"), *[Player("Bob", remote=True)] * friend, *[Player(remote=friend)] * (7 - friend))
    record = new_record("lines-together", TogetherOptions(fog=friend), game.seed, players)
    match = replay(record)

    def order(command, seat=0, after=1):
        match.play(Move(seat, f"{match.state.tick + after} {command}"))

    def reach(place, avoiding=()):
        ways = {match.state.agents[0].cell: []}
        while not (ends := [cell for cell in ways if cell in sides(place) and cell not in avoiding]):
            steps = [(beside(cell, step), [*way, step]) for cell, way in ways.items() for step in STEPS]
            ways = {cell: way for cell, way in steps if is_corridor(cell)} | ways
        for step in ways[ends[0]]:
            order(step)
        order(f"reach {PLACES.name(place)}")

    for seat in range(1 + friend):
        order(f"join {players[seat].name}", seat)
    for start, goal in (parse_move(move.text) for move in game.moves):
        reach(start)
        reach(goal, trail(find_path(match.state.lines.board, start, goal)))
        order("wait", after=300)
    return replace(record, moves=tuple(match.moves))


def feats():
    text = (Path(__file__).parents[1] / "samples" / "lines-feats.txt").read_text(encoding="utf-8")
    rows = map(str.split, text.splitlines())
    return [played("lines", MODES[mode], moves, seed=int(seed)) for mode, seed, *moves in rows]


def lines_puzzle(colour, row):
    start = ["....."] * 5
    start[row] = f"{colour * 3}.{colour}"
    options = LinesOptions(size=5, length=4, arrivals=0, start=tuple(start))
    return played("lines", options, [f"e{row + 1}-d{row + 1}"])


def challenges(keys, stars, helped=False):
    return [Finished.puzzle("stage", key, helped, key, stars) for key in keys]


def on_their_days(*numbers):
    """A time among the deeds sets the clock."""
    days = [datetime(2027, 1, number) for number in numbers]
    return [deed for day in days for deed in (day, *challenges([f"daily/{day.date()}/fleet"], 1))]


def career():
    """What is done, in order, and the medals that each step earns."""
    nine, crossing, *modes, chain, combo = feats()
    filler = [f"{column}{row}" for row in (1, 3, 13, 15) for column in "abcdefghijklmno"]
    stages = [f"journey/{page}/{stage}" for page in range(1, 7) for stage in range(1, 11)]
    day = [f"daily/2027-01-01/{game}" for game in ("lines", "gomoku", "fleet")]
    draw = "b2 a1 c3 c1 b1 b3 a2 c2 a3"
    return [
        ([classic(60)], "hundred"),
        ([crossing], "crossing"),
        ([nine], "seven nine"),
        ([classic(250, preview="none")], "five-hundred blind"),
        ([classic(2000, preview="colours")], "king sweeper"),
        ([*modes, chain, combo], "modes chain combo"),
        ([lines_puzzle(colour, row) for colour in "12" for row in range(5)], "clean-board"),
        ([together(40, friend=False)], "walker"),
        ([together(45, friend=True)], "team"),
        ([gomoku("1")], "five"),
        ([gomoku("3")], "lightning"),
        ([gomoku("1", f"{' '.join(filler[:52])} h6 a5 h7 a7 h8 a9 h9 a11 h10")], "marathon"),
        ([gomoku("1", rule="renju")], "renju"),
        ([gomoku("5"), gomoku("4", f"o1 {FIVE}", white=True)], ""),
        ([gomoku("5", f"o1 {FIVE}", white=True)], "fox"),
        ([gomoku("8")], "dragon"),
        ([Finished.puzzle("gomoku", str(number % 9), False) for number in range(20)], ""),
        ([Finished.puzzle("gomoku", "9", False)], "sharp-eye"),
        ([Finished.puzzle("gomoku", str(number), False) for number in range(100)], "sage"),
        (
            [played("tic-tac-toe", RowOptions(3, 3, 3), draw.split(), (YOU, Player(level="master")))],
            "stalemate",
        ),
        ([played("tic-tac-toe", RowOptions(), FIVE.split(), (YOU, Player(level="easy")))], "sheet"),
        ([battle("admiral", lost=1, misses=30)], "anchor quadrille"),
        ([battle("cadet", lost=1, misses=5)], "gunner"),
        ([battle("admiral", lost=9, misses=5)], "last-ship"),
        ([battle("admiral", misses=30)], "unsinkable admiral"),
        ([battle("cadet", options=SALVO)], "salvo"),
        ([fleet_puzzle("easy", seed) for seed in range(10)], "navigator"),
        ([fleet_puzzle("hard", 1)], "lighthouse"),
        (challenges(stages, 3, helped=True), ""),
        (challenges(stages[:10], 1), "page"),
        (challenges(stages, 2), "summit"),
        (challenges(stages[:30], 3), "constellation"),
        ([datetime(2027, 1, 1), *challenges(day, 2)], "full-day"),
        (challenges(day, 3), "perfect-day"),
        (on_their_days(2, 3, 4, 5, 7, 8, 9, 10, 11, 12), ""),
        ([datetime(2027, 1, 13), *challenges(["daily/2027-01-06/lines"], 1)], ""),
        (on_their_days(13), "week"),
        ([played("gomoku", RowOptions(), FIVE.split())], "company"),
        ([played("gomoku", RowOptions(), FIVE.split(), (YOU, Player("Bob", remote=True)))], "network"),
        ([gomoku("1") for _ in range(80)], "regular"),
    ]


def test_every_medal_is_earned_by_its_own_deed_and_no_sooner(window, open_window, monkeypatch):
    for deeds, medals in career():
        for deed in deeds:
            if isinstance(deed, datetime):
                monkeypatch.setattr(time, "time", deed.timestamp)
            elif isinstance(deed, Finished):
                window.progress.finish(deed)
            else:
                window.save(deed)
        assert sorted(medal for earned in window.progress.news for medal in earned.medals) == sorted(
            medals.split()
        )
        window.progress.news.clear()
    assert open_window().medals == set(MEDALS)


def test_every_medal_has_a_badge_of_its_own():
    assert len({(ASSETS / "medals" / f"{medal}.svg").read_bytes() for medal in MEDALS}) == len(MEDALS)


def test_help_practice_and_made_up_rules_earn_no_medal(window):
    window.save(replace(gomoku("8"), used_undo=True))
    window.save(replace(classic(250), used_hint=True))
    window.save(replace(gomoku("7"), given=8))
    window.save(
        played("lines", LinesOptions(arrivals=0, start=("1111.1111", "1........", *["." * 9] * 7)), ["a2-e1"])
    )
    assert window.medals == set()
    assert window.progress.beaten("gomoku") == {"8"}
    window.save(battle("cadet", options=SeaBattleOptions(ships=(1,))))
    assert not window.medals & {"unsinkable", "gunner"}


def test_progress_towards_a_medal_is_told(window):
    window.save(record := classic(60))
    assert window.progress.medals()["five-hundred"] == (replay(record).state.score, None)
