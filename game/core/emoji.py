"""Which characters make one emoji.

The ranges are spelled out, so that a window and a server agree whatever their Unicode versions.
"""

import re

JOINER = "\u200d"
TONES = "\U0001f3fb-\U0001f3ff"
_PICTOGRAPH = (
    "[\xa9\xae\u203c\u2049\u2122\u2139\u2194-\u2199\u21a9\u21aa\u231a\u231b\u2328\u23cf\u23e9-\u23fa\u24c2"
    "\u25aa\u25ab\u25b6\u25c0\u25fb-\u25fe\u2600-\u2604\u2607-\u27bf\u2934\u2935\u2b05-\u2b07\u2b1b\u2b1c"
    "\u2b50\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001f1e5\U0001f200-\U0001faff]"
)
_PART = f"{_PICTOGRAPH}[\ufe0e\ufe0f{TONES}]*"
_FLAG = "[\U0001f1e6-\U0001f1ff]{1,2}"
_KEYCAP = "[0-9#*]\ufe0f?\u20e3"

EMOJI = re.compile(f"{_FLAG}|{_KEYCAP}|{_PART}(?:{JOINER}{_PART})*{JOINER}?")
"""It may end in a joiner, because some keyboards send an emoji a character at a time."""
AFTER_PICTOGRAPH = f"(?:(?<={_PICTOGRAPH})|(?<={_PICTOGRAPH}\ufe0f))"
JOINT = f"{AFTER_PICTOGRAPH}{JOINER}(?={_PICTOGRAPH})"
"""A pattern for a joiner inside an emoji. Anywhere else it is only an invisible character."""


def boundaries(text: str) -> list[int]:
    """The places, both ends included, at which the text can be cut without splitting an emoji."""
    inside = {index for found in EMOJI.finditer(text) for index in range(found.start() + 1, found.end())}
    return [index for index in range(len(text) + 1) if index not in inside]


def cut(text: str, length: int) -> str:
    """At most that many characters, and only whole emoji."""
    if len(text) <= length:
        return text
    return text[: max(index for index in boundaries(text[: length + 2]) if index <= length)]
