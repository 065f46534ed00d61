"""Run one of Quadrille's benchmarks."""

import argparse
import ast
import importlib
import json
import sys
from pathlib import Path

from tools.environment import enter

# Each is a module or a package here, with _ for -, that has add_arguments(parser) and run(args).
BENCHMARKS: list[str] = [
    "cast-scores",
    "faults",
    "files",
    "fleet-puzzles",
    "frames",
    "gomoku",
    "gomoku-levels",
    "library",
    "lines",
    "lines-duel",
    "lines-pace",
    "problems",
    "progress",
    "long-games",
    "memory",
    "openings",
    "review",
    "server",
    "sea-battle",
    "sea-battle-odds",
    "stalls",
    "start",
    "study",
    "teammates",
    "threads",
    "together",
]


def _summary(name: str) -> str:
    """Read rather than imported, so that one benchmark does not pay for another's imports."""
    path = Path(__file__).with_name(name.replace("-", "_"))
    source = (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text(encoding="utf-8")
    return (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]


def _print_plainly(result: dict[str, object], indent: str = "") -> None:
    for key, value in result.items():
        if isinstance(value, dict):
            print(f"{indent}{key}:")
            _print_plainly(value, indent + "  ")
        else:
            print(f"{indent}{key}: {value}")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    commands = parser.add_subparsers(metavar="NAME", required=True)
    for name in BENCHMARKS:
        summary = _summary(name)
        command = commands.add_parser(name, help=summary.replace("%", "%%"), description=summary)
        if argv[:1] == [name]:
            module = importlib.import_module("tools.bench." + name.replace("-", "_"))
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print one JSON object as the last line")
            command.set_defaults(run_benchmark=module.run)
    args = parser.parse_args(argv)
    result = args.run_benchmark(args)
    if args.json:
        print(json.dumps(result))
    else:
        _print_plainly(result)
    return 0


if __name__ == "__main__":
    enter()
    sys.exit(main(sys.argv[1:]))
