"""A client's connection, with the limits that keep it from slowing the others."""

import asyncio
import math
import os
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import Event, State

from game.net import messages as wire
from game.net.dialect import Dialect
from game.server.limits import Allowance, Allowances, Limits

_READ_BYTES, _SLICE = 65_536, 1024
_SPARE_CONNECTIONS = 16
"""This many connections over a limit get HTTP 503; any more are reset at once."""
_GOING_AWAY, _POLICY = 1001, 1008


class ConnectionLimiter:
    """Counts connections, in all and by address, from before their handshake."""

    def __init__(self, limits: Limits, on_trouble: Callable[[str, str], None]) -> None:
        self.limits, self.on_trouble = limits, on_trouble
        self.peers: set[Peer] = set()
        self.arrivals = Allowances(limits.new_connections)
        self.buffer = memoryview(bytearray(_READ_BYTES))
        """All connections read into it. By itself, asyncio takes 256 KB from the system for each read."""
        self._counts: Counter[str] = Counter()

    def enter(self, peer: "Peer") -> int:
        """Returns how many connections over a limit this one is."""
        self.peers.add(peer)
        self._counts[peer.host] += 1
        excess = len(self.peers) - self.limits.connections
        if self.limits.exempts(peer.host):
            return excess
        too_soon = not self.arrivals.of(peer.host).spend()
        return max(excess, self._counts[peer.host] - self.limits.connections_an_address, int(too_soon))

    def leave(self, peer: "Peer") -> None:
        self.peers.discard(peer)
        self._counts[peer.host] -= 1
        if self._counts[peer.host] <= 0:
            del self._counts[peer.host]


class Peer(ServerConnection, asyncio.BufferedProtocol):
    def __init__(self, limiter: ConnectionLimiter, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.host = ""
        self.dialect = Dialect()
        self.within_limits = True
        self.dismissed = False
        self._limiter = limiter
        self._frames = Allowance(limiter.limits.frames)
        self._flooding = False
        self._awaited_pong: bytes | None = None
        self._heard_at = self._written_at = -math.inf
        self._pulse: asyncio.TimerHandle | None = None
        self._closer: asyncio.Task[None] | None = None

    @property
    def is_open(self) -> bool:
        return not self.dismissed and self.protocol.state is State.OPEN and not self.transport.is_closing()

    def comes_from(self, host: str) -> None:
        """Count it against the address that a proxy has named."""
        self._limiter.leave(self)
        self.host = host
        self.within_limits = self._limiter.enter(self) <= 0

    def write(self, data: bytes) -> None:
        """Never waits: a client that lets its messages pile up is cut off."""
        if not self.is_open:
            return
        self.protocol.send_text(self.dialect.readable(data))
        self.send_data()
        self._written_at = time.monotonic()
        if self.transport.get_write_buffer_size() > self._limiter.limits.backlog_bytes:
            self.dismissed = True
            self._limiter.on_trouble(self.host, "not_reading")
            self.transport.abort()

    def dismiss(self, code: str, detail: str = "") -> None:
        """Say why, and close."""
        if not self.dismissed:
            self.write(wire.encode(wire.Bye(code, detail)))
            self.dismissed = True
            self._closer = self.loop.create_task(
                self.close(_GOING_AWAY if code == "shutdown" else _POLICY, code)
            )
            if code not in ("shutdown", "kicked", "replaced"):
                self._limiter.on_trouble(self.host, code)

    async def wait_dismissed(self) -> None:
        """Wait for the close that `dismiss` began, or the library would close with its own code."""
        if self._closer:
            await self._closer

    def start_keepalive(self) -> None:
        """Uses timers in place of the library's task for each connection.

        With 2,000 idle clients, the library's keepalive took about 20% of a core, and this 5 to 11%.
        """
        self._pulse = self.loop.call_later(self._limiter.limits.ping_seconds, self._ping)

    def _ping(self) -> None:
        limits = self._limiter.limits
        if self._awaited_pong is not None:
            self._pulse = self.loop.call_later(
                max(0, limits.pong_seconds - limits.ping_seconds), self._last_call
            )
        elif (quiet := time.monotonic() - min(self._heard_at, self._written_at)) < limits.ping_seconds:
            # Messages have gone both ways, and told each side what a ping would.
            self._pulse = self.loop.call_later(limits.ping_seconds - quiet, self._ping)
        elif self.protocol.state is State.OPEN:
            self._awaited_pong = os.urandom(4)
            self.protocol.send_ping(self._awaited_pong)
            self.send_data()
            self.start_keepalive()
        else:  # Closing; the client may never complete that.
            self._pulse = self.loop.call_later(limits.pong_seconds, self.transport.abort)

    def _last_call(self) -> None:
        if self._awaited_pong is None:
            self._ping()
        else:
            self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.host = (transport.get_extra_info("peername") or ("",))[0]
        excess = self._limiter.enter(self)
        self.within_limits = excess <= 0
        if excess > _SPARE_CONNECTIONS:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._limiter.leave(self)
        if self._pulse:
            self._pulse.cancel()
        super().connection_lost(exc)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._limiter.buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.data_received(bytes(self._limiter.buffer[:nbytes]))

    def data_received(self, data: bytes) -> None:
        # In slices, so that a flood is noticed before all of it has been parsed.
        for start in range(0, len(data), _SLICE):
            if self._flooding:
                return
            super().data_received(data[start : start + _SLICE])

    def process_event(self, event: Event) -> None:
        # Frames rather than messages, so that pings and fragments count too.
        if not self._flooding and self._frames.spend():
            if isinstance(event, Frame):
                if event.opcode is Opcode.TEXT:
                    self._heard_at = time.monotonic()
                elif event.opcode is Opcode.PONG and event.data == self._awaited_pong:
                    self._awaited_pong = None
            super().process_event(event)
        elif not self._flooding:
            self._flooding = True
            self.dismiss("too_fast")
