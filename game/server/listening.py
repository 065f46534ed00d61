"""Around opening the server's port: its certificate, why it may fail, and the addresses to give out."""

import errno
import ipaddress
import ssl
from pathlib import Path

from game.net.address import Address
from game.net.discovery import own_hosts
from game.server.log import CannotStart


def tls_context(chain: Path, key: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    for path in (chain, key):
        if not path.is_file():
            raise CannotStart("bad_certificate", detail=f"there is no file {path}")
    try:
        context.load_cert_chain(chain, key, password="")
    except ssl.SSLError as error:
        detail = "they must be a matching pair of PEM files, without a passphrase"
        raise CannotStart("bad_certificate", detail=detail) from error
    except OSError as error:
        raise CannotStart("bad_certificate", detail=error.strerror) from error
    return context


def cannot_listen(error: Exception, host: str | None, port: int) -> CannotStart:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return CannotStart("port_busy", port=port)
    if number in (errno.EACCES, errno.EPERM):
        return CannotStart("port_forbidden", port=port)
    return CannotStart("bad_host", host=host or "*")


def addresses_of(bound: list[tuple[str, int]], secure: bool) -> list[Address]:
    addresses = []
    for host, port in sorted(bound, key=lambda place: ":" in place[0]):
        hosts = [host]
        if ipaddress.ip_address(host).is_unspecified:
            hosts = [own for own in own_hosts() if (":" in own) == (":" in host)]
        addresses += [Address(one, port, secure) for one in hosts]
    return addresses or [
        Address("::1" if all(":" in host for host, _ in bound) else "127.0.0.1", bound[0][1], secure)
    ]
