import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tools.bench.faults.disk import zero_page
from tools.bench.faults.subject import Ledger

with closing(sqlite3.connect(":memory:")) as memory:
    HAS_DBSTAT = ("ENABLE_DBSTAT_VTAB",) in memory.execute("PRAGMA compile_options").fetchall()
needs_tools = pytest.mark.skipif(sys.platform != "linux" or not HAS_DBSTAT, reason="needs Linux and dbstat")
ROUNDS = """
import argparse, json
from tools.bench.faults import run
print(json.dumps(run(argparse.Namespace(seed=0, rounds=6))))
"""


@needs_tools
def test_a_few_rounds_lose_nothing():
    root = Path(__file__).parents[3]
    result = json.loads(subprocess.check_output([sys.executable, "-c", ROUNDS], cwd=root, timeout=200))
    assert result["seeds_that_lost"] == []
    for program in ("window", "server"):
        assert result[program]["acknowledged_moves"] > 0
        assert result[program]["games_checked"] > 0


def test_only_what_was_promised_and_readable_counts_as_lost():
    ledger = Ledger()
    ledger.audit({"gone": "ab", "zeroed": "abc", "saved again": "a"})
    ledger.excuse({"zeroed", "saved again"})
    ledger.played("saved again", "abc", saving=True)
    ledger.played("warned", "a", saving=False)
    ledger.audit({"saved again": "ax"})
    assert (ledger.counts["readable_games_lost"], ledger.counts["acknowledged_moves_lost"]) == (1, 4)


@needs_tools
def test_the_games_on_a_zeroed_page_are_those_whose_bytes_are_gone(tmp_path):
    path, games = tmp_path / "games.sqlite3", [f"game {number:03}" for number in range(60)]
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("CREATE TABLE games (id TEXT UNIQUE, record TEXT)")
        file.executemany(
            "INSERT INTO games VALUES (?, ?)", [(game, f"<{game}>" * 20) for game in games[::-1]]
        )
    whole, counts = path.read_bytes(), set()
    for seed in range(12):
        path.write_bytes(whole)
        hit = zero_page(path, {"games": "id"}, Random(seed))
        assert hit == {game for game in games if f"<{game}>".encode() * 20 not in path.read_bytes()}
        counts.add(bool(hit))
    assert counts == {False, True}
