"""Lets one worker process serve every game: a job names its own function."""

import pkgutil
from typing import Any

from msgspec import Struct

from game.ai.contract import Control, Question


class Call(Struct, frozen=True):
    function: str
    """As "package.module:name". It takes the arguments, and then a `Control`."""
    arguments: tuple[Any, ...]


def run(question: Question[Call], control: Control) -> Any:
    call = question.view
    return pkgutil.resolve_name(call.function)(*call.arguments, control)
