"""What Windows, macOS and a bundle need, as far as any system can show it."""

import asyncio
import sys

import pytest

from game import cli
from game.server.event_loop import accept_next


def windows_error(number):
    error = OSError("from Windows")
    error.winerror = number
    return error


def test_a_client_that_hangs_up_while_being_accepted_is_skipped_and_other_errors_are_not():
    errors = [windows_error(10038), None, windows_error(10054), windows_error(64)]

    async def accept():
        if error := errors.pop():
            raise error
        return "a client"

    assert asyncio.run(accept_next(accept)) == "a client"
    with pytest.raises(OSError, match="from Windows"):
        asyncio.run(accept_next(accept))


def test_the_command_line_works_without_standard_streams(tmp_path, monkeypatch):
    (tmp_path / "game.txt").write_text("h8 i9")
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert cli.main(["convert", str(tmp_path / "game.txt"), "--to", "sgf"]) == 0
    assert cli.main(["convert", "-", "--to", "sgf", "--data-dir", str(tmp_path)]) == 1
    assert not (tmp_path / "errors.log").exists()
