"""What a request's headers say before it becomes a WebSocket, and the page for a browser."""

import html
import ipaddress
from contextlib import suppress
from functools import cache
from string import Template

from websockets.datastructures import Headers

from game.core.errors import Refusal
from game.core.resources import ASSETS
from game.net.address import Address, parse_address


def is_browsing(headers: Headers) -> bool:
    return "Upgrade" not in headers


def join_page(headers: Headers, own: Address) -> str:
    """It gives the address by which the browser came: behind a router or a proxy, that is not `own`."""
    secure = own.secure or "https" in headers.get_all("X-Forwarded-Proto")
    address = own
    with suppress(Refusal, ValueError):
        [host] = headers.get_all("Host")
        default_port = "" if ":" in host.rpartition("]")[2] else ":443" if secure else ":80"
        address = parse_address(host + default_port)._replace(secure=secure)
    return _page().substitute(address=html.escape(str(address)))


def forwarded_host(headers: Headers) -> str | None:
    """The client's address, from a proxy that is trusted. The proxy's own entry is the last."""
    with suppress(ValueError):
        last = ",".join(headers.get_all("X-Forwarded-For")).rpartition(",")[2]
        return str(ipaddress.ip_address(last.strip()))
    return None


@cache
def _page() -> Template:
    return Template((ASSETS / "join.html").read_text(encoding="utf-8"))
