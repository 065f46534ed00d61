"""The manual's pages, and the examples on them."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
}
_FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Example(NamedTuple):
    page: str
    language: str
    text: str


EXAMPLES = [Example(page, *found) for page, text in PAGES.items() for found in _FENCED.findall(text)]


def example(page, language):
    """The page's only one in this language."""
    [text] = [one.text for one in EXAMPLES if one[:2] == (page, language)]
    return text


def prose(page):
    return _FENCED.sub("", PAGES[page])
