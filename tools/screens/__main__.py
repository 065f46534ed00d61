"""Save a picture of every screen and dialog, and list the faults in their text and contrast."""

import argparse
import sys
from pathlib import Path

from game.ui import theme
from game.ui.i18n import LANGUAGES, language
from game.ui.window import TEXT_SIZES
from tools.driver import use_no_screen
from tools.screens import TOURS
from tools.screens.contrast import contrast_faults
from tools.screens.faults import faults
from tools.screens.visit import visit

SIZES = {f"{w}x{h}": (w, h) for w, h in ((800, 560), (1280, 800), (1366, 700), (3840, 2160))}


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.screens", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("build/screens"))
    parser.add_argument("--tour", nargs="+", choices=TOURS, default=TOURS)
    parser.add_argument("--size", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--lang", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--text", type=int, choices=TEXT_SIZES, default=100, help="its size in per cent")
    parser.add_argument("--theme", choices=theme.NAMES, default=theme.NAMES[0])
    parser.add_argument("--format", choices=("png", "jpg"), default="jpg")
    args = parser.parse_args()
    use_no_screen()
    args.out.mkdir(parents=True, exist_ok=True)
    pictures = found = 0
    for size in args.size:
        for tour in args.tour:
            for stop, game in visit(tour, SIZES[size], dict.fromkeys(args.lang, args.theme), args.text):
                name = f"{size}-{language()}-{stop}"
                game.screenshot(args.out / f"{name}.{args.format}")
                pictures += 1
                for fault in (*faults(game.ui), *contrast_faults(game)):
                    found += 1
                    print(f"{name}: {fault}")
    print(f"{pictures} pictures in {args.out}, {found} faults")
    return int(found > 0)


if __name__ == "__main__":
    sys.exit(main())
