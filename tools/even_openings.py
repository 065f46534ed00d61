"""Make the table of even three-stone openings, on which the records of `balanced` games depend."""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import msgspec

from game.ai.gomoku.engine import Engine
from game.rules.in_a_row import VARIANTS, RowOptions, Rule
from game.rules.in_a_row.even import STONES, images
from tools.bench.arguments import at_least
from tools.engine.openings import balanced

_EDGE = 40
"""On the scale of the engine's scores."""


def even_openings(engine: Engine, rule: Rule, nodes: int, seed: int) -> Iterator[str]:
    """No two are the same but for a turn or a mirror. Small searches sift out most before the large one."""
    grid, seen = RowOptions().grid, set()
    budgets = (nodes // 200, nodes // 20, nodes // 4, nodes)
    for cells in balanced(engine, rule, budgets, _EDGE, seed, STONES):
        if (key := min((*sorted(image[::2]), image[1]) for image in images(cells))) not in seen:
            seen.add(key)
            yield " ".join(map(grid.name, cells))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.even_openings", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--count", type=at_least(1), default=32, help="for each rule")
    parser.add_argument("--nodes", type=at_least(200), default=300_000)
    parser.add_argument("--seed", type=int, default=1)
    args, engine = parser.parse_args(), Engine()
    table = {
        rule: list(islice(even_openings(engine, rule, args.nodes, args.seed + index), args.count))
        for index, rule in enumerate(VARIANTS)
    }
    args.file.write_bytes(msgspec.json.format(msgspec.json.encode(table)) + b"\n")


if __name__ == "__main__":
    main()
