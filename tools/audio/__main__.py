"""Make the files in sounds/ from their scores and recipes, and measure them."""

import argparse
import shutil
from pathlib import Path

from tools.audio.effects import EFFECTS
from tools.audio.perform import perform
from tools.audio.pieces import PIECES
from tools.audio.samples import RATE, burst_loudness, loudness, peak, read_ogg, seam, write_loop, write_ogg

SOUNDS = Path(__file__).resolve().parents[2] / "sounds"
SOUNDFONT = Path("/usr/share/sounds/sf2/FluidR3_GM.sf2")


def report(name: str, path: Path) -> str:
    sound = read_ogg(path)
    size = f"{name:16}{len(sound) / RATE:7.2f} s{path.stat().st_size / 1000:6.0f} kB"
    level = loudness(sound) if name in PIECES else burst_loudness(sound)
    figures = f"{size}{level:7.1f} LUFS  peak {peak(sound):5.1f} dBFS"
    return f"{figures}  seam {seam(sound):.2f}" if name in PIECES else figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.audio", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a piece or an effect (default: all)")
    parser.add_argument("--out", type=Path, default=SOUNDS, help="the folder to write to (default: sounds/)")
    parser.add_argument("--soundfont", type=Path, default=SOUNDFONT, help="default: %(default)s")
    args = parser.parse_args()

    known = [*EFFECTS, *PIECES]
    names = args.names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no sound is called {unknown[0]!r}; choose from {', '.join(known)}")
    music = any(name in PIECES for name in names)
    if music and not args.soundfont.is_file():
        parser.error(f"no soundfont at {args.soundfont}; install fluid-soundfont-gm or pass --soundfont")
    for program in ["sox", "fluidsynth"] if music else ["sox"]:
        if not shutil.which(program):
            parser.error(f"{program} is not installed")

    for name in names:
        if name in PIECES:
            path = args.out / "music" / f"{name}.ogg"
            write_loop(path, perform(PIECES[name], args.soundfont), quality=1.5)
        else:
            path = args.out / "effects" / f"{name}.ogg"
            write_ogg(path, EFFECTS[name].render(), quality=6)
        print(report(name, path), flush=True)


if __name__ == "__main__":
    main()
