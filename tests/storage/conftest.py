import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from game.storage.store import Store

PRELUDE = """
import os, resource, sys
# Now, as Python's own files may be out of reach without root.
import encodings.utf_8_sig, shutil, game.storage.salvage
from pathlib import Path
from game.core.errors import Refusal
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowOptions
from game.storage.record_file import write_record
from game.storage.store import Store
from game.table.host import Host

folder = Path(sys.argv[1])
host = Host(new_record("gomoku", RowOptions(), 0))

def move(store, game_id, text):
    host.play(host.match.to_act[0], text)
    return store.library.save(game_id, host.record, host.match)

def told(store):
    return [(problem.code, problem.detail) for problem in store.take_problems()]

def limit_files(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

def lose_root():
    if os.getuid() == 0:
        os.setuid(65534)
"""


@pytest.fixture
def folder():
    """Not under tmp_path, which a process that has given up root cannot enter."""
    parent = Path(tempfile.mkdtemp())
    parent.chmod(0o755)
    folder = parent / ("Мои игры 棋 #%41" + ("" if sys.platform == "win32" else "?"))
    folder.mkdir()
    yield folder
    folder.chmod(0o755)
    shutil.rmtree(parent)


@pytest.fixture
def open_store(folder):
    stores = []

    def open_store():
        stores.append(Store(folder))
        return stores[-1]

    yield open_store
    for store in stores:
        store.close()


@pytest.fixture
def samples():
    return Path(__file__).parents[1] / "samples"


@pytest.fixture
def spawn(folder):
    """Starts a script, after PRELUDE, in a process of its own."""
    if sys.platform == "win32":
        pytest.skip("uses POSIX signals, users and limits")
    processes = []

    def spawn(script):
        command = [sys.executable, "-B", "-u", "-c", PRELUDE + script, folder]
        env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        pipe = subprocess.PIPE
        processes.append(subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True))
        return processes[-1]

    yield spawn
    for process in processes:
        with process:
            process.kill()
