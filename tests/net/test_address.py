from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.errors import Refusal
from game.net.address import Address, parse_address


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("", Address("127.0.0.1", 8888)),
        (" Attic.local ", Address("attic.local", 8888)),
        ("192.168. 1.5 : 9000", Address("192.168.1.5", 9000)),
        ("192。168。1。5：9000", Address("192.168.1.5", 9000)),
        ("::1", Address("::1", 8888)),
        ("[FE80::1%eth0]:81", Address("fe80::1%eth0", 81)),
        ("ws://[::1]/", Address("::1", 8888)),
        ("WSS://example.org:443/", Address("example.org", 443, True)),
        ("HTTP://192.168.1.5:9000/", Address("192.168.1.5", 9000)),
        ("http://attic", Address("attic", 8888)),
        ("https://example.org/", Address("example.org", 443, True)),
        ("пример.example", Address("xn--e1afmkfd.example", 8888)),
    ],
)
def test_addresses(typed, address):
    assert parse_address(typed) == address == parse_address(str(address))


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (typed, "bad_address")
        for typed in ("ftp://a", "a b", "a/b", "u@a", "1.2.3", "[::", ":80", "a..b", "ws://")
    ]
    + [(typed, "bad_port") for typed in ("a:0", "a:65536", "a:x", "a:-1")],
)
def test_bad_addresses(typed, code):
    with pytest.raises(Refusal) as refused:
        parse_address(typed)
    assert refused.value.code == code


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("as1f0:./[]% -я\x00", max_size=12))
def test_whatever_is_accepted_reads_back(typed):
    with suppress(Refusal):
        address = parse_address(typed)
        assert parse_address(str(address)) == address
