"""Takes a game out of what it was copied with: a chat's marks, a link, or an engine's command."""

import base64
import re
from contextlib import suppress
from urllib.parse import unquote

from game.core.errors import Refusal
from game.core.grid import Grid
from game.storage.formats.charsets import decode

_FENCED = re.compile(r"^```[\w-]*+ *+\n(.*?)```", re.DOTALL | re.MULTILINE)
_QUOTE = re.compile(r"^(?:> ?)++", re.MULTILINE)
_COMMAND = re.compile(r"^ *+(?:putpos|position|pos|moves)[ :=]++", re.IGNORECASE | re.MULTILINE)
_LINK = re.compile(r"""(?:https?://|\bwww\.|\b[a-z]{3,30}+\.(?:com|net)(?=/))[^\s<>"')\]`|]++""")
_RUN = re.compile(r"(?<![a-z0-9])(?:[a-z][1-9][0-9]?+[-_,+ ]?+)++(?![a-z0-9])", re.IGNORECASE)
_IN_HEX = re.compile(r"renjuportal\.com/.*[?&]mvs?=((?:[0-9a-e]{2})++)(?!\w)", re.IGNORECASE)
_IN_BASE64 = re.compile(r"[?&]g=gm\.([\w+/-]++)")
_LONGEST_MESSAGE = 100_000


def unwrap(text: str) -> str:
    """The text between a chat's fences or backticks, or the quoted text."""
    if text.startswith(">"):
        text = _QUOTE.sub("", text).strip()
    if not text.startswith(("(", "{")) and "```" in text and (blocks := _FENCED.findall(text)):
        return "".join(blocks).strip()
    return text.strip("`").strip()


def without_commands(text: str) -> str:
    return _COMMAND.sub("", text)


def linked_games(text: str) -> list[str]:
    """What the links of a message spell out. Nothing is fetched: a link that only names a page is refused."""
    links = _LINK.findall(text[:_LONGEST_MESSAGE])
    games = [game for link in links if (game := _game_in(unquote(link)))]
    if links and not games:
        raise Refusal("link_without_moves")
    return games


def _game_in(link: str) -> str:
    if found := _IN_HEX.search(link):  # RenjuPortal: column and row, from 0 at the top left.
        grid = Grid(15, 15, rows_from_bottom=True)
        moves = "".join(grid.name(divmod(point, 16)) for point in bytes.fromhex(found[1]))
        return f'[Rule "Renju"]\n{moves}'
    if found := _IN_BASE64.search(link):  # PlayOK: the whole transcript.
        with suppress(ValueError):
            return decode(base64.urlsafe_b64decode(found[1] + "=="))
    page = link.split("://")[-1].partition("/")[2]
    longest = max(_RUN.findall(page), key=len, default="")
    # A lone v2 in a path is no move.
    return longest if len(longest) > 3 or (longest and page.endswith(f"#/{longest}")) else ""
