"""Names and chat, made safe for a screen and a log."""

import re
import unicodedata

from game.core.emoji import JOINER, JOINT, cut

NAME_LENGTH = 20
CHAT_LENGTH = 300
PASSWORD_LENGTH = 200

# Spelled out, not looked up by category, so that both ends agree whatever their Unicode version.
_UNSEEN = (
    r"\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u2028-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\ufffb\U000e0000-\U000e007f"
)
CLEAN_PATTERN = rf"\A[^{_UNSEEN}]*(?:{JOINT}[^{_UNSEEN}]*)*\Z"
_UNSEEN_CHARACTER = f"(?!{JOINT})[{_UNSEEN}]"  # Compiled on first use, which is after the start.
# The rest of Unicode's default-ignorable characters, and the signs that are drawn as nothing.
_BLANK_CHARACTER = (
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u303f\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufffc"
    r"\U00013430-\U00013442\U00016fe4\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a"
    r"\U000e0000-\U000e0fff]"
)


def clean(text: str, length: int | None = None) -> str:
    """One line, without control, direction or zero-width characters but an emoji's, cut to a length."""
    words = (re.sub(_UNSEEN_CHARACTER, "", word) for word in text.split())
    line = " ".join(word for word in words if word)
    return line if length is None else cut(line, length).rstrip()


def clean_name(text: str) -> str:
    """Without blank letters too, with which one name could pass for another. Empty if nothing would show."""
    name = clean(re.sub(_BLANK_CHARACTER, "", text), NAME_LENGTH)
    shows = any(unicodedata.category(sign) not in ("Mn", "Me", "Cf", "Zs") for sign in name)
    return name if shows else ""


def name_key(name: str) -> str:
    """Names with one key are one player's. Joiners do not count, as version 1 clients never see them."""
    return name.replace(JOINER, "").casefold()
