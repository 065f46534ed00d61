"""The client's thread: it connects, returns after a drop, and passes on only checked messages."""

import asyncio
import logging
import random
import socket
import ssl
import threading
import time
from collections import deque
from contextlib import ExitStack, suppress
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidMessage, InvalidStatus, WebSocketException

from game.net import dialect
from game.net import messages as wire
from game.net.address import Address
from game.net.checks import Checker, ProtocolError
from game.net.text import clean
from game.storage.servers import ServerBook, Ticket

ANSWER_SECONDS = 6.0
_LONGEST_PAUSE = 2.0
_INBOX = 2000
_FINAL = ("wrong_password", "too_many_tries", "other_version", "kicked", "replaced", "nonsense")
_TEMPORARY = ("server_full", "shutdown", "too_fast")
"""After a cause in the first group the client gives up; after any other it reconnects."""

QUIET = logging.Logger("quadrille.websockets")
"""For the library, whose log would put tracebacks and strangers' bytes on the terminal."""
QUIET.disabled = True


class Status(NamedTuple):
    state: Literal["trying", "waiting", "connected", "reconnecting", "failed", "closed"]
    """"waiting": the server has been reached and has not let us in yet."""
    cause: str = ""
    """Why it failed or is reconnecting: refused, no_answer, unknown_host, bad_certificate, dropped,
    wrong_password, too_many_tries, other_version, server_full, too_fast, kicked, replaced, shutdown
    or nonsense."""
    detail: str = ""
    """In English, for a log. For other_version, the server's version."""


class Heard(NamedTuple):
    message: wire.FromServer
    view: Any
    at: float


class _Ended(Exception):
    """The server has ended the visit. The arguments are a cause and a detail, as in `Status`."""


class _SilenceWatch(ClientConnection):
    """Gives up on a silent server, which pings every few seconds.

    The library's keepalive would ping back: for 2,000 idle clients, 6 to 8% more of the server's core.
    """

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._heard = self.loop.time()
        self._watch()

    def data_received(self, data: bytes) -> None:
        self._heard = self.loop.time()
        super().data_received(data)

    def _watch(self) -> None:
        deadline = self._heard + wire.PING_SECONDS + wire.PONG_SECONDS
        if self.loop.time() >= deadline:
            self.transport.abort()
        elif not self.transport.is_closing():
            self.loop.call_at(deadline, self._watch)


class Link:
    def __init__(
        self, address: Address, name: str, password: str, book: ServerBook, tls: ssl.SSLContext | None
    ) -> None:
        self.inbox: deque[Status | Heard] = deque()
        self._address, self._name, self._password = address, name, password
        self._book, self._tls = book, tls
        self._seated = self._entered = False
        """A place in a tournament is come back to, as a seat is."""
        self._ticket: Ticket
        self._given_name: str | None = None
        self._watching = wire.LOBBY
        self._pause = 0.0
        self._outbox: asyncio.Queue[bytes] | None = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._run())
        self._thread = threading.Thread(target=self._work, name="network", daemon=True)
        self._thread.start()

    def send(self, message: wire.FromClient) -> None:
        """A message lost in a drop is not sent again: on reconnecting, the server sends the whole state."""
        with suppress(RuntimeError):  # The loop has ended.
            if outbox := self._outbox:
                self._loop.call_soon_threadsafe(outbox.put_nowait, wire.encode(message))

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(0.25)

    def _work(self) -> None:
        try:
            self.inbox.append(self._loop.run_until_complete(self._task))
        except asyncio.CancelledError:
            pass
        except Exception as error:  # A dead thread would leave the window connecting for ever.
            self.inbox.append(Status("failed", "nonsense", clean(repr(error), 200)))
        finally:
            if rest := asyncio.all_tasks(self._loop):
                for task in rest:
                    task.cancel()
                self._loop.run_until_complete(asyncio.wait(rest))
            self._loop.close()

    async def _run(self) -> Status:
        with ExitStack() as stack:
            self._ticket = self._book.take(str(self._address), self._name, stack)
            removed = False
            try:
                while True:
                    cause, detail = await self._attempt()
                    if cause in _FINAL or self._given_name is None:
                        removed = cause == "kicked"  # The server knows a removed player by the token.
                        if cause in ("kicked", "wrong_password"):  # Either way, the seat is gone.
                            self._ticket = replace(self._ticket, seated=False)
                        return Status("failed", cause, clean(detail, 200))
                    self.inbox.append(Status("reconnecting", cause, clean(detail, 200)))
                    self._pause = min(_LONGEST_PAUSE, 2 * self._pause + 0.1)
                    await asyncio.sleep(self._pause * random.uniform(0.5, 1))
            finally:
                if self._ticket.token and removed:
                    self._book.keep(self._ticket)
                elif self._ticket.token and not self._ticket.seated:
                    self._book.discard(self._ticket)

    async def _attempt(self) -> tuple[str, str]:
        """One connection, from start to end. Returns why it ended."""
        address = self._address
        try:
            # With the host and port given, a redirect cannot take the password elsewhere.
            connection = await connect(
                address.url,
                host=address.host,
                port=address.port,
                ssl=(self._tls or _system_context()) if address.secure else None,
                proxy=None,
                compression=None,
                open_timeout=ANSWER_SECONDS,
                ping_interval=None,
                create_connection=_SilenceWatch,
                close_timeout=0.2,
                max_size=wire.SERVER_MESSAGE_BYTES,
                logger=QUIET,
            )
        except (OSError, EOFError, ValueError, WebSocketException) as error:
            return _cause_of(error), str(error)
        outbox: asyncio.Queue[bytes] = asyncio.Queue()
        writer = asyncio.create_task(_write(connection, outbox))
        try:
            await self._talk(connection, outbox)
        except _Ended as ended:
            return ended.args[0], ended.args[1]
        except ProtocolError as error:
            return "nonsense", str(error)
        except TimeoutError:
            return "no_answer", ""
        except ConnectionClosed as closed:
            broke_the_protocol = (
                closed.sent and not closed.rcvd_then_sent and closed.sent.code in (1002, 1007, 1009)
            )
            return "nonsense" if broke_the_protocol else "dropped", str(closed)
        finally:
            self._outbox = None
            await asyncio.sleep(0)  # Lets a last message, such as a leave, go out.
            writer.cancel()
            await connection.close()
        return "dropped", ""

    async def _talk(self, connection: ClientConnection, outbox: asyncio.Queue[bytes]) -> None:
        if self._given_name is None:
            self.inbox.append(Status("waiting"))
        name = self._given_name or self._name
        hello = dialect.hello(name, self._password, self._ticket.token, self._watching)
        outbox.put_nowait(wire.encode(hello))
        async with asyncio.timeout(ANSWER_SECONDS):
            data = await connection.recv()
        if (version := wire.greeting_version(data)) not in (None, *wire.VERSIONS):
            raise _Ended("other_version", str(version))
        checker, began = Checker(), time.monotonic()
        self._outbox = outbox
        while True:
            message, view = checker.read(data)
            self._remember(message)
            self.inbox.append(Heard(message, view, time.monotonic()))
            if time.monotonic() - began > _LONGEST_PAUSE:
                self._pause = 0.0
            while len(self.inbox) > _INBOX:
                await asyncio.sleep(0.05)
            data = await connection.recv()

    def _remember(self, message: wire.FromServer) -> None:
        """Store the token and the room, for reconnecting."""
        ticket = self._ticket
        if isinstance(message, wire.Bye):
            raise _Ended(message.code if message.code in _FINAL + _TEMPORARY else "dropped", message.detail)
        if isinstance(message, wire.Welcome):
            self._given_name, self._entered = message.name, False
            ticket = replace(ticket, token=message.token, used=time.time())
        elif isinstance(message, wire.Where):
            self._watching = message.room.number if message.room and not message.seated else wire.LOBBY
            self._seated = message.seated
        elif isinstance(message, wire.Standings):
            self._entered = bool(message.tournament and message.tournament.plays_on(self._given_name or ""))
        if isinstance(message, wire.Where | wire.Standings):
            ticket = replace(ticket, seated=self._seated or self._entered)
        if ticket != self._ticket:
            self._ticket = ticket
            self._book.keep(ticket)


def _system_context() -> ssl.SSLContext:
    import truststore  # Few visits need it, and on macOS it loads system frameworks.

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


async def _write(connection: ClientConnection, outbox: asyncio.Queue[bytes]) -> None:
    with suppress(ConnectionClosed):
        while True:
            await connection.send(await outbox.get(), text=True)


def _cause_of(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return "bad_certificate"
    if isinstance(error, socket.gaierror):
        return "unknown_host"
    # A name with an IPv4 and an IPv6 address fails twice, and asyncio keeps only the two texts.
    if isinstance(error, ConnectionRefusedError) or "Multiple exceptions" in str(error):
        return "refused"
    if isinstance(error, InvalidStatus) and error.response.status_code in (502, 503, 504):
        return "server_full" if error.response.status_code == 503 else "no_answer"
    if isinstance(error, InvalidMessage) and isinstance(error.__cause__, EOFError | OSError):
        return "no_answer"
    if isinstance(error, ssl.SSLEOFError | ConnectionClosed):
        return "no_answer"
    return "nonsense" if isinstance(error, WebSocketException | ValueError | ssl.SSLError) else "no_answer"
