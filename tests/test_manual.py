"""The manual's links lead somewhere, and its examples work. tests/server/test_command.py runs its bot."""

import argparse
import io
import json
import os
import re
import runpy
import shlex
import sys
from functools import cache
from unittest.mock import patch

import pytest

from game import cli
from game.cli.arguments import parse
from game.net import messages as wire
from game.rules.catalogue import FIRST_GAMES, RULES
from game.scenes.exchange.opening import open_file
from game.server import tables
from game.storage import database, puzzle_book, record_file, servers, settings
from tests.manual import EXAMPLES, PAGES, ROOT, example, prose
from tests.server.rig import Rig, until

FILES, PROTOCOL = "docs/developers/files.md", "docs/developers/protocol.md"
PYTHON = [one for one in EXAMPLES if one.language == "python" and one.page != PROTOCOL]


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path) as rig:
        rig.serve()
        yield rig


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each as a path from the root, and an anchor."""
    for target in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose(page)):
        name, _, anchor = target.partition("#")
        path = ((ROOT / page).parent / name).resolve() if name else ROOT / page
        yield path.relative_to(ROOT).as_posix(), anchor


def spans(page):
    return re.findall(r"`([^`\n]+)`", prose(page))


def test_every_link_leads_somewhere():
    broken = [
        (page, path, anchor)
        for page in PAGES
        for path, anchor in links(page)
        if not (ROOT / path).is_file() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_links_every_page():
    assert set(PAGES) - {path for path, _ in links("README.md")} == {"README.md"}


def test_the_files_that_the_manual_names_exist():
    """A module may be named by the end of its path."""
    paths = [path for folder in ("game", "tools", "tests", "assets") for path in (ROOT / folder).rglob("*")]
    known = "".join(f"{path.as_posix()}\n" for path in (*paths, *ROOT.iterdir()))
    missing = [
        (page, span)
        for page in PAGES
        for span in spans(page)
        if re.fullmatch(r"[a-z_/]+\.py|(game|tools|tests|assets)/[a-z0-9_/.-]*", span)
        and f"/{span.rstrip('/')}\n" not in known
    ]
    assert missing == []


@cache
def source_text():
    paths = (path for folder in ("game", "tools", "tests") for path in (ROOT / folder).rglob("*.py"))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def test_the_python_names_that_the_manual_shows_are_in_the_source():
    words = set(re.findall(r"\w+", source_text()))
    missing = [
        (page, span)
        for page in PAGES
        for span in spans(page)
        if re.fullmatch(r"([A-Z][a-z]|_)\w+(\.[a-z_]+)?", span) and not set(span.split(".")) <= words
    ]
    assert missing == []


def test_the_pages_that_the_code_names_exist():
    assert set(re.findall(r"docs/[\w/-]+\.md", source_text())) - set(PAGES) == set()


def test_no_example_is_left_out():
    """One of another kind, or on another page, needs a test here. Only nginx's settings have none."""
    assert [one[:2] for one in EXAMPLES if one.language not in ("python", "sh")] == [
        (FILES, "json"),
        ("docs/developers/formats.md", "console"),
        (PROTOCOL, "json"),
        ("docs/server.md", "nginx"),
        ("docs/server.md", "text"),
    ]


@pytest.mark.parametrize("code", [one.text for one in PYTHON], ids=[one.page for one in PYTHON])
def test_python_runs_and_prints_what_its_comments_say(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print\(.*\)  # (.*)", code, re.MULTILINE)


def test_the_shell_session_prints_what_it_shows(monkeypatch, capsys):
    session = example("docs/developers/formats.md", "console")
    typed, command, shown = re.fullmatch(r'\$ echo "(.*?)" \| quadrille (.*?)\n(.*)', session, re.S).groups()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{typed}\n".encode())))
    monkeypatch.setattr("game.ui.i18n._language", "en")
    assert (cli.main(shlex.split(command)), capsys.readouterr().out) == (0, shown)


def test_the_record_opens_and_is_written_back_the_same(launch, tmp_path):
    path, text = tmp_path / "example.quadrille", example(FILES, "json")
    path.write_text(text, encoding="utf-8")
    record = record_file.read_record(path)
    game = launch()
    with patch("game.ai.worker.Worker.ask"):  # It is the computer's move.
        open_file(game.shell, path)
        game.wait(0.5)
    assert game.shell.scene.record().moves == record.moves
    assert game.shows("Dragon")
    record_file.write_record(path, record)
    assert path.read_text(encoding="utf-8") == text


def test_the_message_opens_its_room(rig):
    message, bot = example(PROTOCOL, "json"), rig.bot("Ann")
    bot.connection.send(message)
    asked, got = json.loads(message)["setup"], bot.expect("where", seated=True)["room"]["setup"]
    assert (got["game"], got["clock"]) == (asked["game"], asked["clock"])
    assert asked["options"].items() <= got["options"].items()


def test_the_console_lines_begin_a_tournament(rig):
    ann = rig.bot("Ann")
    with patch("game.ai.worker.Worker.ask"):  # The Fox need not think.
        for line in example("docs/server.md", "text").splitlines():
            rig.server.command(line)
        until(lambda: rig.logged("round_began") or rig.logged("tournament_refused"))
        assert rig.logged("tournament_refused") == []
        assert sorted(ann.expect("state")["players"]) == ["Ann", "Fox (computer)"]


def commands():
    """Those of the shell examples and of the prose, without what stands for the reader's own words."""
    lines = [line for one in EXAMPLES if one.language == "sh" for line in one.text.splitlines()]
    lines += [span for page in PAGES for span in spans(page)]
    for line in lines:
        line = re.sub(r"\[.*?\]|\\?\|\S+|\.\.\.| > .*|^time ", "", line)
        words = shlex.split(line, comments=True) if re.match(r"python |quadrille ", line) else []
        if words and not {"NAME", "GAME"} & set(words):
            yield tuple("1" if word == "N" else word for word in words)


class ParsedError(Exception):
    """Stops a tool before it does any work."""


def fault_of(words):
    parse_args = argparse.ArgumentParser.parse_args

    def parse_and_stop(*arguments):
        parse_args(*arguments)
        raise ParsedError

    match words:
        case ("quadrille", *arguments) | ("python", "main.py", *arguments):
            source = None
        case "python", "-m", "pytest", path:
            return None if (ROOT / path).exists() else "no such tests"
        case "python", "-m", module, *arguments:
            path = ROOT.joinpath(*module.split("."))
            source = path / "__main__.py" if path.is_dir() else path.with_suffix(".py")
        case "python", script, *arguments:
            source = ROOT / script
    if source and not arguments:  # Loading some of these would compile for seconds.
        return None if source.is_file() else "no such tool"
    if source and "parse_args" not in source.read_text(encoding="utf-8"):
        return "it takes no arguments"
    with (
        patch.object(argparse.ArgumentParser, "parse_args", parse_and_stop),
        patch("tools.environment.enter"),
        patch.object(sys, "argv", [words[0], *arguments]),
        patch.object(sys, "path", [*sys.path]),
        patch.dict(os.environ),
    ):
        try:
            runpy.run_path(str(source), run_name="__main__") if source else parse(arguments)
        except ParsedError:
            return None
        except SystemExit as stop:
            return "refused" if stop.code else None
    return "never parsed"


def test_each_command_is_accepted_by_its_own_parser():
    """They are not run: many take minutes, overwrite shipped files, or listen on every network."""
    found = set(commands())
    assert ("quadrille", "serve", "--lan", "--password", "TEXT") in found
    assert {" ".join(words): fault for words in found if (fault := fault_of(words))} == {}
    assert fault_of(("python", "-m", "tools.bench", "lines", "--no-such-option")) == "refused"


def test_the_versions_in_the_manual_are_todays():
    section = PAGES[FILES].split("\n## Formats and their versions")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (.*?) \| .*? \|( \d | )\| (\d) \| ", section, re.MULTILINE)
    stated = {
        name: (old.strip(), int(new))
        for row, old, new in rows
        for name in re.findall("`(.*?)`", row) or [row]
    }
    assert stated == {
        "settings.json": ("1", settings.VERSION),
        "library.sqlite3": ("1", database.VERSION),
        "puzzles.json": ("1", puzzle_book.VERSION),
        "puzzles-ID.json": ("1", puzzle_book.VERSION),
        "servers.json": ("1", servers.VERSION),
        "server-PORT.sqlite3": ("1", tables.SCHEMA.version),
        ".quadrille": ("1", record_file.VERSION),
        "The network's messages": ("1", wire.VERSION),
    } | {game: (str(FIRST_GAMES.get(game, "")), rules.version) for game, rules in RULES.items()}
