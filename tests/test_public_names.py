"""A program written against release 1 still finds its names, and may pass the same arguments.

The sample lists what `game.core`, `game.rules` and `game.storage` made public, the engine's three classes,
and the names that the manual showed. `=...` marks an argument that could be left out.
"""

import importlib
import inspect
import re
from pathlib import Path

import pytest

SAMPLE = Path(__file__).parent / "samples" / "python-names-1.txt"


def has_field(owner, name):
    """A field without a default is only an annotation, or an assignment in a method."""
    return inspect.isclass(owner) and any(
        name in inspect.get_annotations(base) or re.search(rf"self\.{name}\b", inspect.getsource(base))
        for base in owner.__mro__
        if base.__module__.startswith("game.")
    )


def check_arguments(function, arguments):
    """Raises TypeError unless every call that was right still is, and means the same."""
    signature = inspect.signature(function)
    names = [argument.removesuffix("=...") for argument in arguments]
    named = [name for name in names if not name.startswith("*")]
    positional = names[: next((at for at, name in enumerate(names) if name.startswith("*")), None)]
    signature.bind(**dict.fromkeys(named))
    signature.bind(**{name: None for name in named if name in arguments})
    if list(signature.bind_partial(*positional).arguments) != positional:
        raise TypeError("the order of arguments has changed")
    for name in set(names) - set(named) - {"*"}:
        if not any(
            re.match(r"\**", str(now))[0] == re.match(r"\**", name)[0]
            for now in signature.parameters.values()
        ):
            raise TypeError(f"{name} is gone")


def fault_of(line):
    module, path, arguments = re.fullmatch(r"([\w.]+):([\w.]+)(?:\((.*)\))?", line).groups()
    *owners, name = path.split(".")
    try:
        owner = importlib.import_module(module)
        for part in owners:
            owner = getattr(owner, part)
        if arguments is not None:
            check_arguments(getattr(owner, name), arguments.split(", ") if arguments else [])
        elif not hasattr(owner, name) and not has_field(owner, name):
            return "gone"
    except (ImportError, AttributeError, TypeError) as error:
        return str(error)
    return None


def test_release_1s_names_import_and_take_the_same_arguments():
    lines = SAMPLE.read_text(encoding="utf-8").splitlines()
    assert {line: fault for line in lines if (fault := fault_of(line))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "game.core.nowhere:Grid",
        "game.core.grid:Lattice",
        "game.core.grid:Grid.depth",
        "game.core.grid:column_name(column)",
        "game.core.grid:column_name(x=...)",
        "game.core.grid:column_name(x, *more)",
        "game.core.grid:Grid(height, width)",
        "game.core.grid:Grid(width)",
    ],
)
def test_a_break_is_noticed(line):
    assert fault_of(line)
