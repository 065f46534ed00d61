"""Names and chat, made safe for a screen and a log."""

import re

NAME_LENGTH = 20
CHAT_LENGTH = 300
PASSWORD_LENGTH = 200

# Spelled out, not looked up by category, so that both ends agree whatever their Unicode version.
_UNSEEN = (
    r"\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u2028-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\ufffb\U000e0000-\U000e007f"
)
CLEAN_PATTERN = rf"\A[^{_UNSEEN}]*\Z"
_UNSEEN_CHARACTER = re.compile(f"[{_UNSEEN}]")


def clean(text: str, length: int | None = None) -> str:
    """One line, without control, direction or zero-width characters, cut to a length."""
    words = (_UNSEEN_CHARACTER.sub("", word) for word in text.split())
    return " ".join(word for word in words if word)[:length].rstrip()
