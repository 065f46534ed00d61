import subprocess
import sys


def test_a_short_monkey_run_raises_nothing_and_can_leave_every_screen(request):
    # In a process of its own, since the monkey's confinement cannot be lifted.
    command = [sys.executable, "-m", "tools.monkey", "--events", "4000", "--seed", "1"]
    run = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True, timeout=280)
    assert run.returncode == 0, run.stderr
    assert run.stdout.endswith("events, no error\n")
