"""Make assets/fonts from the Nunito, Noto Sans CJK and Noto Color Emoji releases.

python -m tools.art.fonts [--nunito FOLDER] [--noto FOLDER] [--emoji NotoColorEmoji.ttf]

The emoji need `cwebp`. Debian has it in `webp`, and the font in `fonts-noto-color-emoji`.
"""

import argparse
import json
import re
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

from game.core.emoji import EMOJI, JOINER, TONES
from game.core.resources import ASSETS
from game.ui.emoji import PACK, file_name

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


def emoji_glyphs(font: TTFont) -> dict[str, str]:
    """Each emoji's glyph: single characters from the character map, and sequences from the ligatures."""
    chars = {glyph: chr(code) for code, glyph in sorted(font.getBestCmap().items(), reverse=True)}
    glyphs = {char: glyph for glyph, char in chars.items() if not "\U0001f1e6" <= char <= "\U0001f1ff"}
    for lookup in font["GSUB"].table.LookupList.Lookup:
        for first, ligatures in getattr(lookup.SubTable[0], "ligatures", {}).items():
            for ligature in ligatures:
                parts = [first, *ligature.Component]
                if all(part in chars for part in parts):
                    glyphs["".join(chars[part] for part in parts)] = ligature.LigGlyph
    return {text: glyph for text, glyph in glyphs.items() if EMOJI.fullmatch(text)}


def is_common(emoji: str) -> bool:
    """Skin tones on groups and on most joined sequences would double the size; they are drawn in yellow."""
    gesture = emoji[0] in "🤷🤦🙋🙆🙅💁🙇" or emoji.endswith("💻")
    return gesture or JOINER not in emoji or not re.search(f"[{TONES}]", emoji)


def subset_emoji(source: Path, target: Path) -> None:
    """The font's pictures at half their size, a file each, so that only those in use are decoded."""
    font = TTFont(source)
    pictures = font["CBDT"].strikeData[0]
    command = ["cwebp", "-quiet", "-resize", "68", "64", "-q", "70", "-alpha_q", "50", "-o", "-", "--", "-"]
    with ZipFile(target, "w") as pack:
        for emoji, glyph in sorted(emoji_glyphs(font).items()):
            if is_common(emoji) and glyph in pictures:
                made = subprocess.run(
                    command, input=pictures[glyph].imageData, capture_output=True, check=True
                )
                pack.writestr(ZipInfo(file_name(emoji)), made.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--nunito", "--noto", "--emoji"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    if not (args.nunito or args.noto or args.emoji):
        parser.error("name at least one font to make")
    if args.nunito:
        for weight in ("SemiBold", "ExtraBold"):
            shutil.copyfile(next(args.nunito.rglob(f"*{weight}.ttf")), FONTS / f"Nunito-{weight}.ttf")
        covered = "".join(map(chr, sorted(TTFont(FONTS / "Nunito-SemiBold.ttf").getBestCmap())))
        (FONTS / "nunito-coverage.json").write_text(json.dumps(covered) + "\n", encoding="ascii")
    if args.noto:
        for weight in ("Regular", "Bold"):
            subset_chinese(args.noto / f"NotoSansCJK-{weight}.ttc", FONTS / f"NotoSansSC-{weight}.otf")
    if args.emoji:
        subset_emoji(args.emoji, PACK)


if __name__ == "__main__":
    main()
