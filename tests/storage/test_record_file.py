import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.core.errors import Refusal
from game.core.record import Move, Player
from game.rules.catalogue import BadMove, replay
from game.storage.record_file import read_record, write_record


@pytest.fixture
def sample(samples):
    return samples / "record-1.quadrille"


@pytest.fixture
def path(folder):
    return folder / "партия.quadrille"


def refusal(action, *args):
    with pytest.raises(Refusal) as caught:
        action(*args)
    return caught.value.code


def test_the_sample_of_version_1_opens_and_is_written_back_the_same(sample, path):
    record = read_record(sample)
    assert record.players == (Player("Оля"), Player(level="master"))
    assert (record.moves[-1], record.undone) == (Move(0, "h9"), (Move(1, "h10"),))
    for _ in range(2):
        write_record(path, record)
    assert read_record(path) == record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_other_encodings_and_line_ends_read_the_same(sample, path, encoding, line_end):
    path.write_text(sample.read_text("utf-8"), encoding, newline=line_end)
    assert read_record(path) == read_record(sample)


def test_a_file_cut_off_anywhere_is_called_damaged(sample, path):
    data = sample.read_bytes().rstrip()
    for length in range(1, len(data)):
        path.write_bytes(data[:length])
        assert refusal(read_record, path) == "file_damaged"


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('"version": 1', '"version": 2', "newer_file"),
        ('"version": 1', '"version": "1"', "file_damaged"),
        ('"moves"', '"mvoes"', "file_damaged"),
        ('"seed": 7', '"seed": []', "file_damaged"),
        ("quadrille-record", "chess", "not_a_record"),
        ('"rules_version": 1', '"rules_version": 9', "newer_rules"),
        ('"gomoku"', '"go"', "unknown_game"),
        ('"width":15', '"width":100000', "bad_options"),
        ('"i9"', '"z99"', "off_board"),
    ],
)
def test_a_wrong_file_is_refused_and_never_overwritten(sample, path, old, new, code):
    text = sample.read_text("utf-8").replace(old, new)
    path.write_text(text, "utf-8")
    assert refusal(read_record, path) == code
    assert refusal(write_record, path, read_record(sample)) == "would_overwrite"
    assert path.read_text("utf-8") == text


def test_a_bad_move_is_named_by_its_number(sample, path):
    path.write_bytes(sample.read_bytes().replace(b'"h9"', b'"h8"'))
    with pytest.raises(BadMove) as caught:
        read_record(path)
    assert (caught.value.code, caught.value.number) == ("occupied", 3)


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n\x1a\n\0\0", b"[1]", b"[" * 100_000], ids=len)
def test_other_files_are_not_records(path, data):
    path.write_bytes(data)
    assert refusal(read_record, path) == "not_a_record"


def test_paths_that_lead_to_no_record(sample, folder, path):
    assert refusal(read_record, path) == refusal(read_record, folder / "a\0b") == "file_missing"
    assert refusal(read_record, folder) == "file_unreadable"
    for nowhere in (folder / "missing" / "game", folder / "a\0b", folder / ("long" * 100)):
        assert refusal(write_record, nowhere, read_record(sample)) == "cannot_write"
    path.write_bytes(sample.read_bytes().ljust(10_000_001))
    assert refusal(read_record, path) == "file_too_large"


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 400), st.integers(0, 6), st.binary(max_size=4) | st.sampled_from([b"-1", b"\\udc80"]))
def test_a_garbled_file_is_playable_or_refused(sample, path, start, length, noise):
    data = sample.read_bytes()
    path.write_bytes(data[:start] + noise + data[start + length :])
    record = None
    with contextlib.suppress(Refusal):
        record = read_record(path)
    assert record is None or tuple(replay(record).moves) == record.moves
