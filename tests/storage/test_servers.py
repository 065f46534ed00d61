import os
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.storage.servers import ServerBook


def visit(book, address, name="Tom"):
    with ExitStack() as stack:
        ticket = book.take(address, name, stack)
        book.keep(replace(ticket, token="ab" * 16, seated=True))
    return ticket


def test_the_sample_gives_a_token_only_to_its_server_and_name(tmp_path):
    shutil.copyfile(Path(__file__).parents[1] / "samples" / "servers-1.json", tmp_path / "servers.json")
    book = ServerBook(tmp_path)
    assert book.recent() == ["192.168.1.5:8888"]
    assert visit(book, "other:8888").token == visit(book, "192.168.1.5:8888", "Ann").token == ""
    assert visit(book, "192.168.1.5:8888").token == "a" * 32


def test_recent_servers_are_listed_once_newest_first(tmp_path):
    book = ServerBook(tmp_path)
    for address in "abcdefghijc":
        visit(book, address)
    assert "".join(book.recent()) == "cjihgfed"


@pytest.mark.parametrize("damage", [b"{", b"[]", b'{"version": "x"}', b'{"tickets": [1]}'])
def test_a_damaged_file_is_kept_aside(tmp_path, damage):
    (tmp_path / "servers.json").write_bytes(damage)
    visit(book := ServerBook(tmp_path), "a")
    assert book.recent() == ["a"]
    assert [path.read_bytes() for path in tmp_path.glob("*damaged*")] == [damage]


def test_a_newer_file_and_an_unusable_folder_are_left_alone(tmp_path):
    (path := tmp_path / "servers.json").write_bytes(b'{"version": 2}')
    assert visit(ServerBook(tmp_path), "a").token == visit(ServerBook(path / "below"), "a").token == ""
    assert path.read_bytes() == b'{"version": 2}'


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix permissions")
def test_the_tokens_are_private_from_their_first_byte(tmp_path, monkeypatch):
    modes = []
    monkeypatch.setattr(os, "fsync", lambda file: modes.append(os.fstat(file).st_mode & 0o777))
    visit(ServerBook(tmp_path), "a")
    assert modes == [(tmp_path / "servers.json").stat().st_mode & 0o777] == [0o600]
