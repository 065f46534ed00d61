"""Run every check: style, types, import layers and tests. Installs the development tools first."""

import os
import subprocess
import sys

CHECKS = {
    "ruff check": ["-m", "ruff", "check", "."],
    "ruff format": ["-m", "ruff", "format", "--check", "."],
    "mypy": ["-m", "mypy"],
    "lint-imports": ["-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
    "pytest": ["-m", "pytest", "-n", "3", "--dist", "worksteal"],
}
"""Three test processes keep two cores busy while a test waits for a server, a worker or a sound."""
KERNELS = ["game.ai.gomoku.engine", "game.ai.lines.adviser"]

if __name__ == "__main__":
    # Kept to syntax that an old Python reads, so that it gets as far as a plain message.
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))  # noqa: PTH120
    from tools.environment import ROOT, enter

    enter("dev")

    # Beside the linters, or each test process would compile the same. The tests report any failure.
    compiling = [
        subprocess.Popen([sys.executable, "-c", "import " + module], cwd=ROOT, stderr=subprocess.DEVNULL)
        for module in KERNELS
    ]
    failed = []
    for name, arguments in CHECKS.items():
        if name == "pytest":
            for process in compiling:
                process.wait()
        sys.stdout.write("== " + name + "\n")
        sys.stdout.flush()
        if subprocess.call([sys.executable] + arguments, cwd=ROOT):  # noqa: RUF005
            failed.append(name)
    if failed:
        sys.exit("Failed: " + ", ".join(failed))
    print("All checks passed.")
