"""The current language, from the gettext catalogues in assets/locale/LANGUAGE/."""

import datetime
import gettext
from collections.abc import Callable, Iterable
from functools import cache
from time import localtime, strftime
from typing import NamedTuple

from game.core.resources import ASSETS
from game.core.words import N_ as N_


class Language(NamedTuple):
    own_name: str
    plural: str
    thousands: str = ","
    date: str = "%Y-%m-%d"
    point: str = "."


_SLAVIC_PLURAL = "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2"

LANGUAGES = {
    "en": Language("English", "n != 1"),
    "ru": Language("Русский", _SLAVIC_PLURAL, "\u00a0", "%d.%m.%Y", ","),
    "uk": Language("Українська", _SLAVIC_PLURAL, "\u00a0", "%d.%m.%Y", ","),
    "zh": Language("简体中文", "0"),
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
def catalogue(code: str) -> dict[tuple[str | None, str], list[str]]:
    if code == "en":
        return {}
    import polib

    return {
        (entry.msgctxt, entry.msgid): [form for _, form in sorted(entry.msgstr_plural.items())]
        or [entry.msgstr]
        for path in sorted((ASSETS / "locale" / code).glob("*.po"))
        for entry in polib.pofile(path.read_text(encoding="utf-8"), encoding="utf-8")
        if entry.translated()
    }


@cache
def _plural_form(code: str) -> Callable[[int], int]:
    return gettext.c2py(LANGUAGES[code].plural)


def _(text: str) -> str:
    return catalogue(_language).get((None, text), [text])[0]


def pgettext(context: str, text: str) -> str:
    """For English that needs different translations in different places."""
    return catalogue(_language).get((context, text), [text])[0]


def ngettext(one: str, many: str, count: int) -> str:
    """The right plural form, with the count put in place of {n}."""
    forms = catalogue(_language).get((None, one))
    form = forms[_plural_form(_language)(count)] if forms else one if count == 1 else many
    return form.replace("{n}", number(count))


def number(value: int) -> str:
    return f"{value:,}".replace(",", LANGUAGES[_language].thousands)


def day_text(day: datetime.date) -> str:
    return day.strftime(LANGUAGES[_language].date)


def date(timestamp: float) -> str:
    return strftime(LANGUAGES[_language].date, localtime(timestamp))
