"""Real processes that are killed, race each other, or meet a disk that takes nothing."""

import shutil
import time

import pytest

PLAY_FOR_EVER = """
from msgspec.structs import replace
store, game_id = Store(folder), None
for number in range(1, 10**9):
    record = replace(host.record, taken_back=number)
    game_id = store.library.save(game_id, record, host.match)
    print(number)
    if number % 20 == 0:
        store.change(name=str(number))
"""


def test_a_kill_at_any_moment_keeps_the_last_saved_move(spawn, open_store):
    for delay in (0, 0.003, 0.02, 0.07, 0.2):
        game = spawn(PLAY_FOR_EVER)
        first = game.stdout.readline()
        time.sleep(delay)
        game.kill()
        last = int((first + game.stdout.read()).split()[-1])
        game.wait()
        store = open_store()
        assert store.library.load(store.library.unfinished("gomoku").id).taken_back in (last, last + 1)
        assert store.take_problems() == []
        store.close()


@pytest.mark.parametrize("damaged", [False, True])
def test_windows_that_start_together_share_the_folder(spawn, open_store, folder, damaged):
    if damaged:
        (folder / "library.sqlite3").write_bytes(b"noise" * 1000)
    script = """
print("ready")
name = input()
store = Store(folder)
host.end(0, "resign")
for _ in range(30):
    store.library.save(None, host.record, host.match)
store.change(setups=store.settings.setups | {name: {}})
store.close()
"""
    windows = {name: spawn(script) for name in "abc"}
    for window in windows.values():
        window.stdout.readline()
    for name, window in windows.items():
        print(name, file=window.stdin, flush=True)
    assert [window.wait(60) for window in windows.values()] == [0, 0, 0]
    store = open_store()
    assert store.library.tally("gomoku").played == 90
    assert store.settings.setups.keys() == windows.keys()
    assert [path.read_bytes() for path in folder.glob("*damaged*.sqlite3")] == [b"noise" * 1000] * damaged


PLAY_ON = """
store = Store(folder)
if {old_moves}:
    assert store.library.unfinished("gomoku").moves == {old_moves}
game_id = move(store, move(store, None, "a1"), "a2")
store.change(name="Ann")
assert store.settings.name == "Ann"
assert store.library.load(store.library.unfinished("gomoku").id) == host.record
assert (problems := told(store)) == [("cannot_save", "{cause}")], problems
move(store, game_id, "a3")
assert told(store) == []
"""


def prepare(before, folder, samples, spawn):
    """Returns how many moves the game to continue has."""
    if before == "closed":
        shutil.copy(samples / "library-1.sqlite3", folder / "library.sqlite3")
    if before == "killed":
        spawn("store = Store(folder); move(store, None, 'h8'); os.kill(os.getpid(), 9)").wait(60)
    return {"empty": 0, "closed": 3, "killed": 1}[before]


@pytest.mark.parametrize("before", ["empty", "closed", "killed"])
def test_a_read_only_folder_is_read_and_play_goes_on(spawn, folder, samples, before):
    old_moves = prepare(before, folder, samples, spawn)
    for path in folder.iterdir():
        path.chmod(0o444)
    folder.chmod(0o555)
    assert spawn("lose_root()" + PLAY_ON.format(old_moves=old_moves, cause="read_only")).wait(60) == 0


@pytest.mark.parametrize("before", ["empty", "closed", "killed"])
def test_a_full_disk_is_read_and_saving_resumes(spawn, open_store, folder, samples, before):
    script = PLAY_ON.format(old_moves=prepare(before, folder, samples, spawn), cause="disk_full")
    resume = "limit_files(resource.RLIM_INFINITY); move(store, game_id, 'a4'); store.close()"
    assert spawn("limit_files(0)" + script + resume).wait(60) == 0
    store = open_store()
    assert (store.library.unfinished("gomoku").moves, store.settings.name) == (4, "Ann")
    assert store.take_problems() == []
    assert not list(folder.glob(".*.tmp"))


def test_a_disk_that_fills_in_mid_game_keeps_what_was_saved(spawn, open_store):
    script = """
store = Store(folder)
game_id = move(store, None, "a1")
limit_files(0)
move(store, game_id, "a2")
assert told(store) == [("cannot_save", "disk_full")]
assert store.library.unfinished("gomoku").moves == 2
"""
    assert spawn(script).wait(60) == 0
    assert open_store().library.unfinished("gomoku").moves == 1


def test_damaged_files_that_cannot_be_moved_are_left_alone(spawn, folder):
    for name in ("library.sqlite3", "settings.json"):
        (folder / name).write_bytes(b"noise" * 1000)
        (folder / name).chmod(0o666)
    folder.chmod(0o555)
    script = """
lose_root()
store = Store(folder)
move(store, None, "a1")
store.change(name="Ann")
assert store.library.unfinished("gomoku").moves == 1
store.close()
print(*sorted(code for code, _ in told(store)))
"""
    assert spawn(script).stdout.read() == "cannot_save library_damaged settings_damaged\n"
    assert [path.read_bytes() for path in folder.iterdir()] == [b"noise" * 1000] * 2


@pytest.mark.parametrize(
    ("trouble", "code"), [("limit_files(40)", "disk_full"), ("lose_root()", "read_only")]
)
def test_a_record_that_cannot_be_written_leaves_the_old_one(spawn, folder, samples, trouble, code):
    path = shutil.copy(samples / "record-1.quadrille", folder / "game.quadrille")
    if code == "read_only":
        path.chmod(0o444)
    script = f"""
{trouble}
try:
    write_record(folder / "game.quadrille", host.record)
except Refusal as refusal:
    print(refusal.code)
"""
    assert spawn(script).stdout.read().strip() == code
    assert [path.read_bytes() for path in folder.iterdir()] == [(samples / "record-1.quadrille").read_bytes()]
