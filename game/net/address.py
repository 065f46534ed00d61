"""Where a server is, from whatever a player types."""

import ipaddress
import re
from typing import NamedTuple

from game.core.errors import Refusal
from game.net.text import clean

DEFAULT_PORT = 8888

_PARTS = re.compile(r"(?:\[(?P<six>[^\]]+)\]|(?P<host>[^:\[\]]+))(?::(?P<port>[^:]*))?")
_LABEL = re.compile(r"[a-z0-9_]([a-z0-9_-]{0,61}[a-z0-9_])?")
_ZONE = re.compile(r"[\w.-]*", re.ASCII)


class Address(NamedTuple):
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    secure: bool = False

    @property
    def url(self) -> str:
        host = f"[{self.host.partition('%')[0]}]" if ":" in self.host else self.host
        return f"{'wss' if self.secure else 'ws'}://{host}:{self.port}/"

    def __str__(self) -> str:
        """As a player would type it."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'wss://' if self.secure else ''}{host}:{self.port}"


def parse_address(text: str) -> Address:
    """Read `host`, `host:port`, IPv6, `ws://…` or `wss://…`. Nothing at all means this machine.

    An address from a browser is read too: `http://` as `ws://`, and `https://` as `wss://` on port 443.
    Raises `Refusal` with `bad_address` or `bad_port`.
    """
    # A Chinese keyboard gives full-width punctuation.
    typed = re.sub(r" ?([:./\[\]]) ?", r"\1", clean(text).replace("：", ":").replace("。", "."))
    if not typed:
        return Address()
    scheme, _, rest = typed.rpartition("://")
    rest = rest.removesuffix("/")
    parts = _PARTS.fullmatch(f"[{rest}]" if rest.count(":") > 1 and "[" not in rest else rest)
    if parts is None or (scheme := scheme.lower()) not in ("", "ws", "wss", "http", "https"):
        raise Refusal("bad_address", typed[:80])
    try:
        host = _ipv6(parts["six"]) if parts["six"] else _name_or_ipv4(parts["host"])
    except ValueError as error:
        raise Refusal("bad_address", typed[:80]) from error
    port = parts["port"] or str(443 if scheme == "https" else DEFAULT_PORT)
    if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) < 65536:
        raise Refusal("bad_port", port[:20])
    return Address(host, int(port), scheme in ("wss", "https"))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _ipv6(text: str) -> str:
    address = ipaddress.IPv6Address(text)
    if not _ZONE.fullmatch(address.scope_id or ""):
        raise ValueError(text)
    return str(address)


def _name_or_ipv4(text: str) -> str:
    host = text.encode("idna").decode().lower().removesuffix(".")
    labels = host.split(".")
    if labels[-1].isdigit():
        return str(ipaddress.IPv4Address(host))
    if len(host) > 253 or not all(map(_LABEL.fullmatch, labels)):
        raise ValueError(text)
    return host
