"""Make assets/fonts from the Nunito and Noto Sans CJK releases.

python -m tools.art.fonts NUNITO_FOLDER NOTO_FOLDER
"""

import argparse
import json
import shutil
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

from game.core.resources import ASSETS

FONTS = ASSETS / "fonts"


def gb2312() -> set[int]:
    pairs = (bytes((high, low)) for high in range(0xA1, 0xF8) for low in range(0xA1, 0xFF))
    return {ord(text) for pair in pairs if len(text := pair.decode("gb2312", "ignore")) == 1}


def subset_chinese(collection: Path, target: Path) -> None:
    font = next(f for f in TTCollection(collection).fonts if f["name"].getDebugName(1) == "Noto Sans CJK SC")
    options = subset.Options(notdef_outline=True, layout_features=[], hinting=False, desubroutinize=True)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=gb2312())
    subsetter.subset(font)
    font.save(target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nunito", type=Path)
    parser.add_argument("noto", type=Path)
    args = parser.parse_args()
    for weight, noto_weight in (("SemiBold", "Regular"), ("ExtraBold", "Bold")):
        shutil.copyfile(next(args.nunito.rglob(f"*{weight}.ttf")), FONTS / f"Nunito-{weight}.ttf")
        subset_chinese(args.noto / f"NotoSansCJK-{noto_weight}.ttc", FONTS / f"NotoSansSC-{noto_weight}.otf")
    covered = "".join(map(chr, sorted(TTFont(FONTS / "Nunito-SemiBold.ttf").getBestCmap())))
    (FONTS / "nunito-coverage.json").write_text(json.dumps(covered) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
