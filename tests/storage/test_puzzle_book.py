import json
import shutil
from pathlib import Path

import pytest

from game.ai.coach.puzzles import shipped
from game.storage import puzzle_book
from game.storage.problems import Problems
from game.storage.puzzle_book import Best, PuzzleBook

SAMPLE = Path(__file__).parents[1] / "samples" / "puzzles-1.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "puzzles.json"


def book(path, problems=None):
    return PuzzleBook(path, problems or Problems())


def test_the_sample_is_read_and_an_unplayable_puzzle_is_kept_but_not_offered(path):
    shutil.copy(SAMPLE, path)
    assert list(book(path).progress.solved.values()) == ["alone", "helped"]
    assert [puzzle.moves for puzzle in book(path).own_puzzles()] == ["b2 b1"]
    path.write_text(path.read_text().replace("b2 b1", "b2 b2"))
    book(path).solve(shipped()[0], "alone")
    assert book(path).own_puzzles() == [] and "b2 b2" in path.read_text()


def test_two_windows_keep_each_others_progress_and_help_never_lowers_it(path):
    one, other = book(path), book(path)
    first, second = shipped()[:2]
    other.solve(second, "helped")
    one.solve(first, "alone")
    other.solve(first, "helped")
    assert book(path).progress.solved == {first.id: "alone", second.id: "helped"}


@pytest.mark.parametrize(
    "text", ['{"version": 1, "solv', "[]", '{"version": "x"}', '{"version": 1, "own": 3}']
)
def test_a_damaged_file_is_set_aside(path, text):
    path.write_text(text)
    book(path, problems := Problems()).solve(shipped()[0], "alone")
    [problem] = problems.take()
    assert problem.code == "puzzles_damaged" and problem.path.read_text() == text
    assert book(path).progress.solved == {shipped()[0].id: "alone"}


@pytest.mark.parametrize("text", ['{"version": 3, "solved": {"a": "alone"}}', '{"version": 3, "solved": 7}'])
def test_a_newer_file_is_never_changed(path, text):
    path.write_text(text)
    newer = book(path, problems := Problems())
    newer.solve(shipped()[0], "alone")
    assert [problem.code for problem in problems.take()] == ["puzzles_newer"]
    assert path.read_text() == text and shipped()[0].id in newer.progress.solved


def test_progress_waits_out_a_full_disk(path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    waiting = book(path, problems := Problems())
    with monkeypatch.context() as patch:
        patch.setattr(puzzle_book, "write_json", full)
        waiting.solve(shipped()[0], "alone")
    assert [problem.detail for problem in problems.take()] == ["disk_full"]
    waiting.flush()
    assert book(path).progress.solved == {shipped()[0].id: "alone"}


def test_version_1_rises_with_all_that_it_held_and_version_2_is_read(path):
    shutil.copy(SAMPLE, path)
    book(path).note_best("lines 5d41402abc4b", Best(3, helped=True))
    assert json.loads(path.read_text())["version"] == 2
    assert book(path).progress == book(SAMPLE.with_name("puzzles-2.json")).progress


def test_the_lowest_figure_stands_and_of_equal_ones_the_unhelped(path):
    one, other = book(path), book(path)
    one.note_best("a", Best(5, helped=False))
    other.note_best("a", Best(4, helped=True))
    one.note_best("a", Best(6, helped=False))
    assert book(path).progress.best == {"a": Best(4, helped=True)}
    one.note_best("a", Best(4, helped=False))
    other.note_best("a", Best(4, helped=True))
    assert book(path).progress.best == {"a": Best(4, helped=False)}
