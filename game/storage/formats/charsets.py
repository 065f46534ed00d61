"""Text from bytes. A file's own word on its encoding is often missing or wrong.

General detectors need more text than the two names that a game holds.
"""

import codecs
import json
import re

_SAMPLE = 65_536
_DECLARED = re.compile(rb"CA\s*\[([\w -]{1,20})\]")
_TRUSTED = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "gb18030": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_jp": "euc_jp",
    "euc_kr": "cp949",
    "cp1250": "cp1250",
    "cp1251": "cp1251",
    "koi8-r": "koi8-r",
    "koi8-u": "koi8-u",
}
"""UTF-8 and Latin-1 are left out: editors declare them by default, whatever they write."""
_HIGH_RUN = re.compile(rb"([A-Za-z]?)([\x80-\xff]+)(?=([A-Za-z]?))")
_COMMON_HANZI = re.compile(rb"(?:[\xa1-\xd7][\xa1-\xfe])+")
_CYRILLIC_WORD = re.compile(r"[А-яЁёЄєІіЇїҐґ]+")
_VOWELS = frozenset("аеёиоуыэюяєії")
# A stray lead byte must not swallow the bracket that ends an SGF value, and with it the next move.
_VALUE_END = re.compile(rb"\](?<=[\x81-\xfe]\])(?=\s*+(?:[;()\[]|[A-Z]{1,2}\[))")


def decode(data: bytes) -> str:
    """Never fails: what cannot be read becomes U+FFFD. Every line ends in LF."""
    encoding: str = json.detect_encoding(data)
    if encoding == "utf-8" and not _is_utf8(data):
        encoding = _declared(data) or _guess(data)
        data = _VALUE_END.sub(b" ]", data)
    text = data.decode(encoding, "replace").replace("\ufeff", "").rstrip("\0\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_utf8(data: bytes) -> bool:
    """Also with a few broken characters among many whole ones."""
    whole = data.decode("utf-8", "ignore")
    broken = len(data) - len(whole.encode())
    return 2 * broken <= len(whole) - len(whole.encode("ascii", "ignore"))


def _declared(data: bytes) -> str | None:
    found = _DECLARED.search(data, 0, _SAMPLE)
    try:
        return _TRUSTED.get(codecs.lookup(found[1].decode()).name) if found else None
    except LookupError:
        return None


def _guess(data: bytes) -> str:
    first = _HIGH_RUN.search(data)
    runs = _HIGH_RUN.findall(data[first.start() :][:_SAMPLE]) if first else []
    if all(
        (before or after) and len(run) <= 2 and not _COMMON_HANZI.fullmatch(run)
        for before, run, after in runs
    ):
        return "cp1252"  # Accents within Latin words.
    words = _CYRILLIC_WORD.findall(b" ".join(run for _, run, _ in runs).decode("cp1251", "replace"))
    russian = sum(len(word) for word in words if _could_be_word(word))
    chinese = sum(len(run) for _, run, _ in runs if _COMMON_HANZI.fullmatch(run))
    letters = sum(len(run) for _, run, _ in runs)
    return "cp1251" if russian >= max(chinese, 0.7 * letters) else "gb18030"


def _could_be_word(word: str) -> bool:
    """Chinese read as Windows-1251 mixes its cases and is short of vowels."""
    vowels = sum(letter in _VOWELS for letter in word.lower())
    if len(word) == 1 or word.islower():
        return True
    return 3 * vowels >= len(word) if word.isupper() else word.istitle() and vowels > 0
