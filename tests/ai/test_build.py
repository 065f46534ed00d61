"""With a kernel of two tiny functions, in a cache of the test's own."""

import os
import subprocess
import sys
import textwrap
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated

import pytest

from game.ai import background, build, cache, first_run, loading
from game.ai.contract import COMPILING, THINKING, Control

ROOT = Path(__file__).parents[2]
needs_xdg = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")

KERNEL = """
from game.ai.jit import compiled, exported

@compiled
def double(n: int) -> int:
    return 2 * n

@exported
def quadruple(n: int) -> int:
    twice = double(n)
    return double(twice)
"""
LOAD = """
    from game.ai.contract import Control
    from game.ai.loading import start_loading, wait_for

    def make():
        from toy.ai.sums.kernel.sums import quadruple
        return quadruple(3), len(quadruple.stats.cache_hits) if hasattr(quadruple, "stats") else None

    statuses, handicaps = [], []
    loading, build = start_loading(KERNEL, make)
    answer = wait_for(loading, build, Control(report=statuses.append, warn=handicaps.append))
    print(*answer, statuses[:1], build.share, *handicaps)
"""


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{ROOT}")
    monkeypatch.syspath_prepend(tmp_path)
    folder = tmp_path / "toy/ai/sums/kernel"
    folder.mkdir(parents=True)
    (folder / "sums.py").write_text(KERNEL)
    return folder


def python(kernel, source):
    source = f"from pathlib import Path\nKERNEL = Path({str(kernel)!r})\n{textwrap.dedent(source)}"
    return subprocess.Popen([sys.executable, "-c", source], stdout=subprocess.PIPE, text=True)


def output(kernel, source):
    return python(kernel, source).communicate(timeout=120)[0].strip()


def test_compiled_code_and_python_share_an_allocated_instance():
    numba = pytest.importorskip("numba")
    from game.ai.jit import allocate

    class Tally:
        full: bool
        counts: Annotated[list[int], "i2", 3]
        total: int

    @numba.njit
    def add_up(tally):
        tally.total += tally.counts[0] + tally.counts[2]
        tally.counts[1], tally.full = 7, True

    tally = allocate(Tally)
    tally.counts[:], tally.total = (1, 2, 3), 10
    add_up(tally)
    assert (tally.total, list(tally.counts), tally.full) == (14, [1, 7, 3], True)


def test_the_background_knows_every_kernel():
    assert sorted(background.KERNELS) == sorted(
        path.parent for path in ROOT.glob("game/ai/*/kernel/__init__.py")
    )


@needs_xdg
def test_the_background_fills_the_cache_once_and_a_zeroed_block_is_compiled_again(kernel, monkeypatch):
    background.compile_missing([kernel])
    assert cache.is_ready(kernel)
    monkeypatch.setattr(background, "multiprocessing", None)  # Another process would fail the test.
    background.compile_missing([kernel])
    assert output(kernel, LOAD) == "12 1 [] None"
    with max(cache.folder(kernel).glob("*.nbc"), key=os.path.getsize).open("r+b") as file:
        file.seek(1024)
        file.write(bytes(4096))
    assert not cache.is_ready(kernel)
    assert output(kernel, LOAD) == "12 0 ['compiling'] 1.0"
    assert cache.is_ready(kernel)


@needs_xdg
def test_a_window_checks_the_kernels_only_until_it_has_found_them_whole(kernel, monkeypatch):
    checks, lacking = [], [kernel]
    monkeypatch.setattr(background, "compile_missing", lambda: checks.append(cache.folder(kernel)))
    monkeypatch.setattr(build, "missing", lambda kernels: lacking)
    first_run.compile_once()
    lacking.clear()
    first_run.compile_once()
    first_run.compile_once()
    assert len(checks) == 2
    monkeypatch.setattr(first_run, "__version__", "99")
    first_run.compile_once()
    assert len(checks) == 3


@needs_xdg
def test_a_second_window_leaves_the_compiling_to_the_first(kernel, monkeypatch):
    monkeypatch.setattr(background, "multiprocessing", None)
    with build.lock(cache.folder(kernel).parent) as is_free:
        assert is_free
        background.compile_missing([kernel])
    assert not cache.is_ready(kernel)


@needs_xdg
def test_a_worker_follows_the_progress_of_another_process_and_goes_on_when_that_ends(kernel):
    shares = []
    with ExitStack() as other:
        other.enter_context(build.lock(cache.folder(kernel)))
        cache.write(cache.folder(kernel) / "progress", b"sums.double")

        def progress(share):
            shares.append(share)
            if share:
                other.close()

        assert loading.wait_for(*loading.start_loading(kernel, lambda: "made"), Control(progress=progress))
    assert next(filter(None, shares)) == 2 / 5
    assert cache.is_ready(kernel)


@needs_xdg
def test_the_background_process_ends_with_a_killed_window(kernel):
    (kernel / "sums.py").write_text(f'import time\nprint("compiling", flush=True)\ntime.sleep(600){KERNEL}')
    source = "from game.ai.background import compile_missing\ncompile_missing([KERNEL])"
    with python(kernel, source) as window:
        assert window.stdout.readline().strip() == "compiling"
        window.kill()
        # The child shares this output, which ends only when every holder has gone.
        assert window.communicate(timeout=30)[0] == ""


@needs_xdg
def test_numba_that_is_missing_or_does_not_load_is_reported_and_the_kernel_still_runs(kernel, tmp_path):
    missing = output(kernel, "import sys; sys.modules['numba'] = None" + textwrap.dedent(LOAD))
    assert missing.startswith("12 None [] None Handicap(is_missing=True")
    (tmp_path / "numba.py").write_text("raise OSError('no MSVCP140.dll')")
    broken = output(kernel, LOAD)
    assert broken.startswith("12 None")
    assert broken.endswith("Handicap(is_missing=False, error='OSError: no MSVCP140.dll')")


@pytest.mark.parametrize(("share", "expected"), [(0.3, [COMPILING]), (None, [])])
def test_a_wait_can_be_stopped_and_only_compiling_is_reported(share, expected):
    reports = []
    control = Control(report=reports.append)
    control.stop.set()
    assert loading.wait_for(Future(), SimpleNamespace(share=share), control) is None
    assert reports == expected


def test_the_end_of_compiling_is_reported():
    future, reports = Future(), []
    control = Control(report=reports.append, progress=lambda share: future.set_result("engine"))
    assert loading.wait_for(future, SimpleNamespace(share=0, import_error=None), control) == "engine"
    assert reports == [COMPILING, THINKING]


def test_a_loading_that_stands_still_is_given_up(monkeypatch):
    monkeypatch.setattr(loading, "_STUCK_POLLS", 2)
    with pytest.raises(TimeoutError):
        loading.wait_for(Future(), SimpleNamespace(share=0.5), Control())
