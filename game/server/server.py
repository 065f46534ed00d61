"""A running server: its sockets, the greeting, and its start and end."""

import asyncio
import hmac
import signal
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple, cast

from websockets.asyncio import server as sockets
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from game.core.errors import Refusal
from game.net import messages as wire
from game.net.address import DEFAULT_PORT, Address, is_loopback
from game.net.discovery import Announcement
from game.net.link import QUIET
from game.net.text import CHAT_LENGTH, PASSWORD_LENGTH, clean
from game.server import web
from game.server.console import obey
from game.server.event_loop import is_hang_up, new_loop
from game.server.garbage import Collector
from game.server.hub import Hub
from game.server.limits import Allowance, Allowances, Limits, Rate
from game.server.listening import addresses_of, cannot_listen, tls_context
from game.server.log import CannotStart, Entry, Log
from game.server.parts import PARTS
from game.server.peer import ConnectionLimiter, Peer
from game.server.room import User
from game.server.saves import Saves
from game.storage.error_log import log_error

_COMPLAINTS = Rate(1, 20)


class Config(NamedTuple):
    folder: Path
    host: str | None = "127.0.0.1"
    """None for every network."""
    port: int = DEFAULT_PORT
    password: str = ""
    certificate: tuple[Path, Path] | None = None
    """The PEM files of the certificate chain and its private key."""
    discovery: bool = False
    seed: int | None = None
    limits: Limits = Limits()
    behind_proxy: bool = False
    """Whether connections from this machine come through a proxy that names the client."""


class Server:
    def __init__(self, config: Config, write_log: Callable[[Entry], None]) -> None:
        self._config, self._log = config, Log(write_log)
        self._limiter = ConnectionLimiter(config.limits, self._complain)
        self._complaints = Allowance(_COMPLAINTS)
        self._password_tries = Allowances(config.limits.wrong_passwords)
        self._loop = new_loop()
        self._commands: asyncio.Queue[str] = asyncio.Queue()
        self._collector: Collector | None = None
        self._hub: Hub

    @property
    def online(self) -> int:
        """For the server's own thread."""
        return self._hub.online

    def command(self, line: str) -> None:
        """A console line, from any thread."""
        with suppress(RuntimeError):  # It has stopped.
            self._loop.call_soon_threadsafe(self._commands.put_nowait, line)

    def own_process(self) -> None:
        """Tune a process that does nothing else, and let its signals end the server in good order."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.command("quit"))
        if sys.platform != "win32":
            import resource

            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            wanted = self._config.limits.connections + 256
            with suppress(ValueError, OSError):
                if 0 <= soft < wanted:
                    resource.setrlimit(
                        resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard)
                    )
        self._collector = Collector()

    def run(self, on_ready: Callable[[list[Address]], None]) -> None:
        """Serve until `quit`. `on_ready` gets the addresses to give out. Raises `CannotStart`."""
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            self._loop.set_exception_handler(lambda _, context: self._fault(context.get("exception")))
            runner.run(self._serve(on_ready))

    async def _serve(self, on_ready: Callable[[list[Address]], None]) -> None:
        config, listener = self._config, await self._listen()
        bound = [listening.getsockname()[:2] for listening in listener.sockets]
        saves = Saves(config.folder / f"server-{bound[0][1]}.sqlite3", self._log, config.limits.retry_seconds)
        self._hub = Hub(config.limits, self._log, config.seed, saves)
        self._hub.parts += [make(self._hub) for make in PARTS]
        try:
            self._hub.restore()
            await listener.start_serving()
        except (CannotStart, OSError) as error:
            saves.close()
            listener.close()
            await listener.wait_closed()
            raise (
                error if isinstance(error, CannotStart) else cannot_listen(error, config.host, config.port)
            ) from None
        addresses = addresses_of(bound, config.certificate is not None)
        announcement = Announcement(addresses if config.discovery else [], bool(config.password))
        for address in addresses:
            self._log("listening", address=address)
        on_ready(addresses)
        self._tick()
        try:
            while obey(self._hub, await self._commands.get()):
                pass
        finally:
            self._hub.close()
            listener.close(close_connections=False)
            for peer in list(self._limiter.peers):
                if peer.response is None:
                    peer.transport.abort()
                else:
                    peer.dismiss("shutdown")
            with suppress(TimeoutError):
                await asyncio.wait_for(listener.wait_closed(), 2)
            announcement.close()
            self._log("stopped")

    async def _listen(self) -> sockets.Server:
        config, limits = self._config, self._config.limits
        tls = tls_context(*config.certificate) if config.certificate else None
        try:
            return await sockets.serve(
                self._serve_client,
                config.host,
                config.port,
                ssl=tls,
                create_connection=cast(Any, partial(Peer, self._limiter)),
                process_request=self._check_request,
                compression=None,
                server_header=None,
                open_timeout=limits.hello_seconds,
                ping_interval=None,
                close_timeout=1,
                max_size=wire.CLIENT_MESSAGE_BYTES,
                # Above the backlog, so that closing never waits behind a full buffer.
                write_limit=2 * limits.backlog_bytes,
                logger=QUIET,
                backlog=1024,
                start_serving=False,
            )
        except (OSError, ValueError) as error:
            raise cannot_listen(error, config.host, config.port) from error

    def _tick(self) -> None:
        self._loop.call_later(self._config.limits.lobby_seconds, self._tick)
        self._hub.tick()
        if self._collector:
            self._collector.tick(self.online)
        self._password_tries.prune()
        self._limiter.arrivals.prune()

    def _check_request(self, peer: sockets.ServerConnection, request: Request) -> Response | None:
        assert isinstance(peer, Peer)
        proxied = self._config.behind_proxy and is_loopback(peer.host)
        if proxied and (host := web.forwarded_host(request.headers)):
            peer.comes_from(host)
        if request.path == "/" and web.is_browsing(request.headers):
            own = Address(*peer.local_address[:2])._replace(secure=self._config.certificate is not None)
            response = peer.respond(HTTPStatus.OK, web.join_page(request.headers, own))
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = "text/html; charset=utf-8"
            return response
        if "Origin" in request.headers:
            self._complain(peer.host, "browser")
            return peer.respond(HTTPStatus.FORBIDDEN, "Web pages may not connect to a Quadrille server.\n")
        if request.path != "/":
            return peer.respond(HTTPStatus.NOT_FOUND, "The Quadrille server is at /.\n")
        if not peer.within_limits:
            self._complain(peer.host, "server_full")
            return peer.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many connections.\n")
        return None

    async def _serve_client(self, peer: sockets.ServerConnection) -> None:
        assert isinstance(peer, Peer)
        user = None
        try:
            async with asyncio.timeout(self._config.limits.hello_seconds):
                data = await peer.recv()
            if not peer.dismissed:
                user = self._hub.arrive(peer, self._check_hello(peer, data))
                await self._read_messages(peer, user)
        except TimeoutError:
            peer.dismiss("no_hello")
        except Refusal as refusal:
            self._hub.flush(peer)
            peer.dismiss(refusal.code, clean(refusal.detail, CHAT_LENGTH))
        except ConnectionClosed as closed:
            if closed.sent and closed.sent.code == 1009:
                self._complain(peer.host, "too_large")
        except Exception as error:
            self._fault(error)
            peer.dismiss("fault")
        finally:
            if user:
                self._hub.drop(user, peer)
        await peer.wait_dismissed()

    def _check_hello(self, peer: Peer, data: str | bytes) -> wire.Hello:
        if wire.greeting_version(data) not in (None, *wire.VERSIONS):
            raise Refusal("other_version", str(wire.VERSION))
        try:
            hello = wire.from_client.decode(data)
        except wire.UNREADABLE as error:
            raise Refusal("malformed", str(error)) from error
        if not isinstance(hello, wire.Hello):
            raise Refusal("no_hello")
        # A known token replaces the password, so that the client need not store it.
        if self._config.password and not self._hub.knows(hello.token):
            tries = self._password_tries.of(peer.host)
            if tries.left < 1:
                raise Refusal("too_many_tries")
            password = self._config.password[:PASSWORD_LENGTH].encode("utf-8", "replace")
            if not hmac.compare_digest(hello.password.encode(), password):
                if hello.password:  # An empty one is a client's first try, not a guess.
                    tries.spend()
                raise Refusal("wrong_password")
        return hello

    async def _read_messages(self, peer: Peer, user: User) -> None:
        malformed = 0
        async for data in peer:
            if peer.dismissed:
                return
            try:
                message = wire.from_client.decode(data)
            except wire.UNREADABLE as error:
                if (malformed := malformed + 1) > self._config.limits.malformed:
                    raise Refusal("malformed", str(error)) from error
                self._hub.send(user, wire.Error("malformed", clean(str(error), CHAT_LENGTH)))
            else:
                await self._hub.handle(user, message)
            await asyncio.sleep(0)  # A burst from one client takes turns with the others.

    def _complain(self, host: str, cause: str) -> None:
        if self._complaints.spend():
            self._log("turned_away", address=host, cause=cause)

    def _fault(self, error: BaseException | None) -> None:
        if not error or isinstance(error, ConnectionError | ssl.SSLError) or is_hang_up(error):
            return
        if self._complaints.spend():
            self._log("fault", path=log_error(self._config.folder, error) or "nowhere")
