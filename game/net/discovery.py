"""Servers on the local network, through multicast DNS. zeroconf blocks, so each class has a thread."""

import ipaddress
import os
import socket
import threading
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

import ifaddr

from game.net.address import Address, is_loopback
from game.net.messages import OLDEST_VERSION, VERSIONS
from game.net.text import clean

if TYPE_CHECKING:
    from zeroconf import ServiceInfo

SERVICE = "_quadrille._tcp.local."
_MOST_FOUND = 50
_TITLE_LENGTH = 40


class Found(NamedTuple):
    title: str
    """The name of the server's machine."""
    address: Address
    has_password: bool
    compatible: bool


def _interfaces() -> list[ipaddress.IPv4Interface | ipaddress.IPv6Interface]:
    """From the system's own list: no packet is sent."""
    found = [
        ipaddress.ip_interface(f"{ip.ip if isinstance(ip.ip, str) else ip.ip[0]}/{ip.network_prefix}")
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    return [one for one in found if not one.ip.is_loopback and not (one.version == 6 and one.is_link_local)]


def own_hosts() -> list[str]:
    """This machine's addresses, those most likely to be a home network's first."""
    ranked = sorted(
        (one.ip for one in _interfaces()),
        key=lambda ip: (
            ip.version,
            ip.is_link_local,
            not str(ip).startswith("192.168."),
            str(ip).startswith("172."),
        ),
    )
    return list(dict.fromkeys(map(str, ranked)))


class Announcement:
    """Makes a server known until closed. Loopback addresses are never announced."""

    def __init__(self, addresses: list[Address], has_password: bool) -> None:
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        if public := [address for address in addresses if not is_loopback(address.host)]:
            self._thread = threading.Thread(target=self._run, args=(public, has_password), daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join(3)

    def _run(self, addresses: list[Address], has_password: bool) -> None:
        import zeroconf

        name, hosts = f"quadrille-{os.urandom(6).hex()}", [address.host for address in addresses]
        facts = {
            "title": clean(socket.gethostname().partition(".")[0], _TITLE_LENGTH),
            "version": str(OLDEST_VERSION),
            "password": str(int(has_password)),
            "tls": str(int(addresses[0].secure)),
        }
        try:
            info = zeroconf.ServiceInfo(
                SERVICE,
                f"{name}.{SERVICE}",
                addresses[0].port,
                properties=facts,
                server=f"{name}.local.",
                parsed_addresses=hosts,
            )
            with closing(zeroconf.Zeroconf([host for host in hosts if ":" not in host] or hosts)) as dns:
                # The name is random, so the slow probe for a clash is left out.
                dns.register_service(info, cooperating_responders=True)
                self._stop.wait()
        except (OSError, RuntimeError, zeroconf.Error):
            return  # No multicast here; the address can still be typed.


class Nearby:
    """Looks for servers until closed. Make none when the game runs with --no-discovery."""

    def __init__(self) -> None:
        self.servers: list[Found] = []
        """Each once, by title. Replaced whole on a change, so it may be read at any time."""
        self.failed = False
        """Whether this machine cannot search at all."""
        self._stop = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def close(self) -> None:
        self._stop.set()

    def _run(self) -> None:
        import zeroconf

        found: dict[str, Found] = {}

        def changed(
            service_type: str, name: str, state_change: zeroconf.ServiceStateChange, **_: object
        ) -> None:
            found.pop(name, None)
            if state_change is not zeroconf.ServiceStateChange.Removed and len(found) < _MOST_FOUND:
                try:
                    info = dns.get_service_info(service_type, name, timeout=1500)
                except zeroconf.Error:
                    info = None
                if info and (server := _read(info)):
                    found[name] = server
            # A server that was killed and started again has two names for a while.
            self.servers = sorted({server.address: server for server in found.values()}.values())

        try:
            with closing(zeroconf.Zeroconf()) as dns:
                browser = zeroconf.ServiceBrowser(dns, SERVICE, handlers=[changed])
                self._stop.wait()
                browser.cancel()
        except (OSError, RuntimeError, zeroconf.Error):
            self.failed = True


def _read(info: "ServiceInfo") -> Found | None:
    networks = [one.network for one in _interfaces()]
    hosts = [ip for ip in map(ipaddress.ip_address, info.parsed_addresses()) if not ip.is_loopback]
    if not hosts or not info.port:
        return None
    host = min(
        hosts,
        key=lambda ip: (
            not any(ip in net for net in networks),
            ip.version,
            not str(ip).startswith("192.168."),
            ip.packed,
        ),
    )
    facts = {key: (value or b"").decode("utf-8", "replace") for key, value in info.properties.items()}
    return Found(
        clean(facts.get(b"title", ""), _TITLE_LENGTH) or str(host),
        Address(str(host), info.port, facts.get(b"tls") == "1"),
        facts.get(b"password") == "1",
        facts.get(b"version", "") in map(str, VERSIONS),
    )
