"""Text from bytes.

chardet, because charset-normalizer took a quarter of valid UTF-8 files with unusual names for GBK.
"""

import codecs
import re

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_AS_LATIN_1 = ("gb18030", "cp932", "cp1251", "cp1252")
"""What stands behind CA[ISO-8859-1], which editors declare whatever they write."""
_USUAL = (*_AS_LATIN_1, "cp1250", "iso8859-2")
"""What players' older programs write without saying so."""
_DECLARED = re.compile(rb"CA\s*\[([\w -]{1,20})\]")
_DOUBLE_BYTE = {
    **dict.fromkeys(("gb2312", "gbk", "gb18030"), "gb18030"),
    **dict.fromkeys(("shift_jis", "cp932"), "cp932"),
    **dict.fromkeys(("euc_kr", "cp949"), "cp949"),
    "big5": "big5hkscs",
    "euc_jp": "euc_jis_2004",
}
_CHARSETS = {
    **{name: (encoding,) for name, encoding in _DOUBLE_BYTE.items()},
    **{name: (name,) for name in ("iso8859-2", "cp1250", "cp1251", "cp1252", "koi8-r", "koi8-u")},
    "iso8859-1": _AS_LATIN_1,
}
"""What an SGF's CA can mean. UTF-8 means nothing: it is declared by default too."""
_SIGNS_AS_X = re.sub(rb"[^\0a-zA-Z\x80-\xff]", b"x", bytes(range(256)))
_VALUE_END = re.compile(rb"\](?<=[\x81-\xfe]\])(?=\s*+(?:[;()\[]|[A-Z]{1,2}\[))")
"""Editors cut comments in mid-character. The half must not swallow the bracket, and with it the next move."""


def encoding_of(data: bytes) -> str:
    import chardet  # Here, to keep its 70 ms out of the window's start.

    older = _declared(data) or _USUAL
    found = chardet.detect(
        _words(data), include_encodings=(*_UNICODE, *older), no_match_encoding=older[0], compat_names=False
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """Never fails: what cannot be read becomes U+FFFD. Every line ends in LF."""
    if (encoding := encoding_of(data)) in _DOUBLE_BYTE.values():
        data = _VALUE_END.sub(b" ]", data)
    text = data.decode(encoding, "replace").replace("\ufeff", "").rstrip("\0\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _words(data: bytes) -> bytes:
    """What tells encodings apart. A stretch of ASCII shrinks to its ends, keeping UTF-16 in step.

    The detector knows prose. Shown a game's notation, it overlooks the names and mistakes the byte order.
    """
    letters = data.translate(_SIGNS_AS_X)
    return re.sub(rb"[a-zA-Z]{10,}", lambda run: run[0][:4] + run[0][-4 - len(run[0]) % 2 :], letters)


def _declared(data: bytes) -> tuple[str, ...]:
    found = _DECLARED.search(data)
    try:
        return _CHARSETS[codecs.lookup(found[1].decode()).name] if found else ()
    except LookupError:
        return ()
