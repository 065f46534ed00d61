"""Starting programs that are not ours."""

import os
import sys


def outside_environment() -> dict[str, str]:
    """The player's own. The bundle puts its libraries first, and another program needs the system's."""
    env = dict(os.environ)
    if getattr(sys, "frozen", False):
        env.pop("LD_LIBRARY_PATH", None)
        if own := env.pop("LD_LIBRARY_PATH_ORIG", None):
            env["LD_LIBRARY_PATH"] = own
        env["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # The program may be such a bundle too.
    return env
