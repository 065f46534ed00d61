"""Build dist/Quadrille/, which runs without Python, and an archive of it. Installs PyInstaller first."""

import os
import sys

if __name__ == "__main__":
    # Kept to syntax that an old Python reads, so that it gets as far as a plain message.
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))  # noqa: PTH120
    import argparse

    from tools.environment import enter

    parser = argparse.ArgumentParser(prog="python tools/bundle.py", description=__doc__)
    parser.add_argument("--smoke", action="store_true", help="then run the smoke test on the archive")
    args = parser.parse_args()
    enter("bundle")

    from tools.bundling import build, smoke

    archive = build.build()
    sys.exit(smoke.main([str(archive)]) if args.smoke else 0)
