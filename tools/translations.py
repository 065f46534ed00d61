"""List what the catalogues lack or no longer need: python -m tools.translations"""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

from game.core.resources import ASSETS
from game.ui.i18n import LANGUAGES

SOURCE = Path(__file__).resolve().parents[1] / "game"
TRANSLATED = [code for code in LANGUAGES if code != "en"]
PLURAL_FORMS = {"ru": 3, "uk": 3, "zh": 1}

Message = tuple[str | None, str]
"""A context, if there is one, and the English text."""


def source_messages() -> dict[Message, tuple[str | None, str]]:
    """Each message of the source, with its English plural and the file that first uses it."""
    found: dict[Message, tuple[str | None, str]] = {}
    for path, _line, text, _comments, context in extract_from_dir(SOURCE):
        one, many = (text, None) if isinstance(text, str) else text[:2]
        found.setdefault((context, one), (many, path))
    return found


def _placeholders(text: str) -> set[str]:
    return set(re.findall(r"\{[^}]*\}", text))


def problems() -> Iterator[str]:
    wanted = source_messages()
    for path in SOURCE.rglob("*.py"):
        strings = (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.JoinedStr))
        if any(re.search(r"""\b(_|[np]gettext)\(['"]""", ast.unparse(string)) for string in strings):
            yield f"{path.name} translates inside an f-string, where the extractor does not look"
    for code in TRANSLATED:
        seen = set()
        for path in sorted((ASSETS / "locale" / code).glob("*.po")):
            for entry in polib.pofile(path, encoding="utf-8"):
                message, where = (entry.msgctxt, entry.msgid), f"{code}/{path.name}: {entry.msgid!r}"
                forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
                if message in seen:
                    yield f"{where} is translated twice"
                elif message not in wanted:
                    yield f"{where} is not used"
                elif not entry.translated() or len(forms) != (
                    PLURAL_FORMS[code] if wanted[message][0] else 1
                ):
                    yield f"{where} lacks a form"
                elif any(_placeholders(form) != _placeholders(entry.msgid) for form in forms):
                    yield f"{where} has other placeholders"
                seen.add(message)
        yield from (f"{code}: {m[1]!r} from {wanted[m][1]} is missing" for m in wanted if m not in seen)


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or 0)
