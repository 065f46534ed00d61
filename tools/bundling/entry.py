"""Where the bundle's executable starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    # The computer players and a hosted server run as this same executable, and part ways here.
    multiprocessing.freeze_support()

    if sys.argv[1:2] == ["--self-check"] and len(sys.argv) == 3:
        from tools.bundling.self_check import run

        sys.exit(run(sys.argv[2]))

    if sys.argv[1:] == ["--pbrain"]:  # The self-check's outside engine.
        from game.ai.gomoku import pbrain

        del sys.argv[1]
        sys.exit(pbrain.main())

    from game.cli import main

    sys.exit(main())
