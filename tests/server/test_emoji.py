"""Emoji in names and chat."""

import msgspec
import pytest

from game.net import messages as wire
from game.net.text import clean, clean_name

CODER = "👩🏽\u200d💻"
PARTS = "👩🏽💻"


def test_only_a_joiner_inside_an_emoji_is_kept():
    line = f"{CODER} ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 🇺🇦"
    assert clean(line) == line
    assert clean("T\u200dom \u200d😀\u200d 😀\u200d\u200d😀 a\ufe0f\u200d😀") == "Tom 😀 😀😀 a\ufe0f😀"
    assert clean_name("\u200d\ufe0f\u200d") == ""
    assert [clean_name("x" * count + CODER) for count in (16, 17, 18, 19)] == [
        "x" * 16 + CODER,
        *("x" * count for count in (17, 18, 19)),
    ]
    assert msgspec.convert(line, wire.Text) == line
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert("T\u200dom", wire.Name)


def test_new_clients_get_emoji_whole_and_old_ones_in_parts(rig):
    rig.serve()
    new, old = rig.bot(CODER, up_to=2), rig.bot("Old")
    new.send("chat", text=f"hi {CODER}", scope="everyone")
    new.expect("said", sender=CODER, text=f"hi {CODER}")
    old.expect("said", sender=PARTS, text=f"hi {PARTS}")
    old.send("chat", text="hello", scope="private", to=PARTS)
    new.expect("said", text="hello", to=CODER)
    old.expect("said", text="hello", to=PARTS)
    assert "\u200d" not in "".join(old.heard)

    rig.bot(PARTS).send("chat", text="me too", scope="everyone")
    new.expect("said", sender=f"{PARTS}2")
