import tempfile

from game.storage.error_log import SIZE_LIMIT, log_error


def test_tracebacks_are_appended(folder):
    try:
        raise KeyError("ключ")
    except KeyError as error:
        log_error(folder / "new", error)
    text = log_error(folder / "new", ValueError("\udc80")).read_text("utf-8")
    assert text.index("in test_tracebacks_are_appended") < text.index("KeyError: 'ключ'")
    assert text.endswith("ValueError: \\udc80\n")


def test_the_log_stays_small_and_keeps_the_latest(folder):
    for number in range(20):
        log = log_error(folder, ValueError("x" * SIZE_LIMIT + f" number {number}"))
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 2 * SIZE_LIMIT
    assert log.read_text().endswith("number 19\n")


def test_it_falls_back_to_the_temporary_folder_and_then_gives_up(folder, monkeypatch):
    blocked = folder / "file"
    blocked.touch()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert log_error(blocked, ValueError()) == folder / "quadrille-errors.log"
    monkeypatch.setattr(tempfile, "tempdir", str(blocked))
    assert log_error(blocked, ValueError()) is None
