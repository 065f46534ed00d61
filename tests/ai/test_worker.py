import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.ai import worker as workers
from game.ai.contract import Question
from game.ai.worker import Worker, WorkerError

HERE = Path(__file__).parent


@pytest.fixture
def worker(monkeypatch):
    monkeypatch.syspath_prepend(HERE)
    worker = Worker("slow_player")
    yield worker
    worker.close()


def wait_for(get):
    deadline = time.monotonic() + 40
    while not (value := get()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value


def ask(worker, level):
    worker.ask("choose_move", Question(None, level, 0))


def test_a_new_job_stops_the_old_one_and_its_answer_never_lands(worker):
    ask(worker, "wait")
    wait_for(lambda: worker.poll() or worker.status == "waiting")
    ask(worker, "fresh")
    assert wait_for(worker.poll).value == "fresh"


def test_a_failure_is_raised_and_the_worker_goes_on(worker):
    ask(worker, "fail")
    with pytest.raises(WorkerError, match="no idea"):
        wait_for(worker.poll)
    ask(worker, "fine")
    assert wait_for(worker.poll).value == "fine"


def test_a_worker_that_keeps_dying_is_given_up(worker):
    ask(worker, "die")
    with pytest.raises(WorkerError, match="keeps dying"):
        wait_for(worker.poll)


def test_a_worker_that_hangs_is_ended_and_the_next_job_gets_a_new_one(worker, monkeypatch):
    ask(worker, "hang")
    wait_for(lambda: worker.poll() or worker.status == "hanging")
    with monkeypatch.context() as impatient, pytest.raises(WorkerError, match="silent"):
        impatient.setattr(workers, "PATIENCE", 0.05)
        wait_for(worker.poll)
    assert worker.pid is None
    ask(worker, "fine")
    assert wait_for(worker.poll).value == "fine"


def test_a_computer_that_slept_is_not_taken_for_hung(worker, monkeypatch):
    ask(worker, "wait")
    wait_for(lambda: worker.poll() or worker.status == "waiting")
    monkeypatch.setattr(time, "monotonic", lambda now=time.monotonic: now() + 3600)
    assert worker.poll() is None


def test_a_worker_that_cannot_be_started_fails_as_any_other(worker, monkeypatch):
    def refuse(module):
        raise OSError("too many processes")

    monkeypatch.setattr(workers, "_Child", refuse)
    ask(worker, "fine")
    with pytest.raises(WorkerError, match="too many processes"):
        worker.poll()


def test_no_worker_outlives_a_killed_game():
    script = f"""
import sys, time
sys.path.insert(0, {str(HERE)!r})
from game.ai.worker import Question, Worker
worker = Worker("slow_player")
worker.ask("choose_move", Question(None, "wait", 0))
while worker.poll() or worker.status != "waiting":
    time.sleep(0.01)
print("thinking", flush=True)
time.sleep(60)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as game:
        assert game.stdout.readline().strip() == b"thinking"
        game.kill()
        # The worker shares this output, which ends only when every holder has gone.
        assert game.communicate(timeout=30)[0] == b""
