"""Where the bundle's executable starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    # The computer players and a hosted server run as this same executable, and part ways here.
    multiprocessing.freeze_support()

    if sys.argv[1:2] == ["--self-check"] and len(sys.argv) == 3:
        from tools.bundling.self_check import run

        sys.exit(run(sys.argv[2]))

    from game.cli import main

    sys.exit(main())
