"""The current language, from the gettext catalogues in assets/locale/LANGUAGE/."""

import datetime
import gettext
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from time import localtime, strftime
from typing import NamedTuple

from game.core.resources import ASSETS
from game.core.words import N_ as N_


class Language(NamedTuple):
    own_name: str
    thousands: str = ","
    date: str = "%Y-%m-%d"
    point: str = "."


LANGUAGES = {
    "en": Language("English"),
    "ru": Language("Русский", "\u00a0", "%d.%m.%Y", ","),
    "uk": Language("Українська", "\u00a0", "%d.%m.%Y", ","),
    "zh": Language("简体中文"),
}

_language = "en"


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


def match_language(locales: Iterable[str]) -> str | None:
    """The first of these locales, such as uk_UA.UTF-8 or zh-Hans, that we speak."""
    codes = (name.lower().replace("-", "_").replace(".", "_").split("_")[0] for name in locales)
    return next((code for code in codes if code in LANGUAGES), None)


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """All of a language's files as one catalogue, compiled in memory so that no build step is needed."""
    if code == "en":
        return gettext.NullTranslations()
    import polib  # English starts without it.

    whole = polib.POFile()
    for path in sorted((ASSETS / "locale" / code).glob("*.po")):
        part = polib.pofile(path.read_text(encoding="utf-8"), encoding="utf-8")
        whole += part
        whole.metadata |= part.metadata
    return gettext.GNUTranslations(BytesIO(whole.to_binary()))


def _(text: str) -> str:
    return text and catalogue(_language).gettext(text)  # To gettext, "" asks for the catalogue's header.


def pgettext(context: str, text: str) -> str:
    """For English that needs different translations in different places."""
    return catalogue(_language).pgettext(context, text)


def ngettext(one: str, many: str, count: int) -> str:
    """The right plural form, with the count put in place of {n}."""
    return catalogue(_language).ngettext(one, many, count).replace("{n}", number(count))


def number(value: int) -> str:
    return f"{value:,}".replace(",", LANGUAGES[_language].thousands)


def day_text(day: datetime.date) -> str:
    return day.strftime(LANGUAGES[_language].date)


def date(timestamp: float) -> str:
    return strftime(LANGUAGES[_language].date, localtime(timestamp))
