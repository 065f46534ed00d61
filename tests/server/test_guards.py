import asyncio
import json
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from game.server.limits import Limits, Rate
from game.server.peer import ConnectionLimiter, Peer
from tests.server.rig import until

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(kind, **fields):
    return Frame(Opcode.TEXT, json.dumps({"type": kind, **fields}).encode()).serialize(mask=True)


def deaf_client(rig):
    """Greets, and never reads again."""
    deaf = rig.enter_context(socket.socket())
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.settimeout(10)
    deaf.connect(rig.address[:2])
    deaf.sendall(HANDSHAKE)
    assert deaf.recv(1024).startswith(b"HTTP/1.1 101")
    deaf.sendall(frame("hello", version=1, name="Deaf"))
    return deaf


@pytest.mark.parametrize(
    ("first", "code"),
    [
        ("{", "malformed"),
        (b"\xff\xfe", "malformed"),
        ('{"type":"hello","version":1,"name":"\\ud800"}', "malformed"),
        ('{"type":"leave"}', "no_hello"),
        ('{"type":"hello","version":3,"name":{"given":"Tom"}}', "other_version"),
        ('{"type":"hello","version":1,"name":" \\u200b"}', "bad_name"),
    ],
)
def test_a_bad_greeting_is_told_why(rig, first, code):
    rig.serve()
    stranger = rig.stranger()
    stranger.connection.send(first)
    assert (stranger.expect("bye")["code"], stranger.close_code()) == (code, 1008)


def test_a_silent_connection_is_closed(rig):
    rig.serve(hello_seconds=0.3)
    assert rig.stranger().expect("bye")["code"] == "no_hello"


def test_bad_clients_are_closed_and_the_game_next_limiter_goes_on(rig):
    rig.serve()
    black, white = rig.bots_playing()
    garbler, giant, flooder, pinger = (rig.bot(name) for name in "abcd")
    deep = '{"type":"create","setup":{"options":{"a":' + "[" * 1900 + "]" * 1900 + "}}}"
    for text in ("[]", '{"type":"dance"}', '{"type":"enter","room":-1}', '{"type":"play"}', deep):
        garbler.connection.send(text)
        assert garbler.expect("error")["code"] == "malformed"
    garbler.connection.send("")
    assert garbler.expect("bye")["code"] == "malformed"
    giant.send("chat", text="x" * 5000)
    assert giant.close_code() == 1009
    flooder.connection.socket.sendall(frame("browse") * 1000)
    pinger.connection.socket.sendall(Frame(Opcode.PING, b"").serialize(mask=True) * 1000)
    black.play("h8", white)
    assert [bot.expect("bye")["code"] for bot in (flooder, pinger)] == ["too_fast"] * 2
    white.play("h9", black)
    assert not rig.logged("dropped")


def test_a_client_that_lets_messages_pile_up_is_dropped(rig):
    rig.serve(frames=Rate(1e6, 10**6), backlog_bytes=10_000, ping_seconds=1000)
    black, white = rig.bots_playing()
    deaf = deaf_client(rig)
    until(lambda: len(rig.logged("joined")) == 3)
    for peer in list(rig.server._limiter.peers):  # Or the system would take megabytes first.
        peer.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    with suppress(ConnectionError):
        deaf.sendall(frame("browse") * 2000)
    assert until(lambda: rig.logged("left")) == [{"name": "Deaf"}]
    assert rig.logged("turned_away") == [{"address": "127.0.0.1", "cause": "not_reading"}]
    black.play("h8", white)


def test_a_client_that_answers_no_ping_is_dropped(rig):
    rig.serve(ping_seconds=0.02, pong_seconds=0.02)
    deaf = deaf_client(rig)
    assert until(lambda: rig.logged("left")) == [{"name": "Deaf"}]
    deaf.close()


@pytest.mark.parametrize(("heard", "written", "pinged"), [(1, 1, False), (4, 1, True), (1, 4, True)])
def test_a_ping_waits_only_while_messages_go_both_ways(monkeypatch, heard, written, pinged):
    async def seconds_later():
        client = Peer(ConnectionLimiter(Limits(), print), ServerProtocol(state=State.OPEN), None)
        client.transport = transport = Mock(is_closing=bool, get_write_buffer_size=int)
        client.request, client.recv_messages = Mock(), Mock()
        clock.now = -heard
        client.data_received(frame("leave"))
        clock.now = -written
        client.write(b"{}")
        clock.now = 0
        client._ping()
        return transport.write.call_args.args[0][0] & 15 == Opcode.PING

    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr("game.server.peer.time", clock)
    assert asyncio.run(seconds_later()) == pinged


@pytest.mark.parametrize(
    ("options", "status"),
    [({"origin": "https://example.org"}, 403), ({"origin": "null"}, 403), ({"path": "x"}, 404)],
)
def test_browser_pages_and_other_paths_are_refused(rig, options, status):
    rig.serve()
    with pytest.raises(InvalidStatus) as refused:
        rig.stranger(**options)
    assert refused.value.response.status_code == status


@pytest.mark.parametrize(
    "limits", [{"connections": 2}, {"connections_an_address": 2, "loopback_is_exempt": False}]
)
def test_connections_are_limited(rig, limits):
    rig.serve(**limits)
    first, _ = rig.bot("a"), rig.bot("b")
    window = rig.window()
    assert window.reaches("failed").cause == "server_full"
    first.connection.close()
    until(lambda: len(rig.server._limiter.peers) == 1)
    window.client.retry()
    window.reaches("connected")


def test_password_tries_are_limited_but_a_token_still_returns(rig):
    rig.serve(password="пароль")
    ann = rig.bot("Ann", password="пароль")
    codes = []
    for password in ["", "a", "b", "c", "d", "e", "пароль"]:
        stranger = rig.stranger()
        stranger.send("hello", version=1, name="Eve", password=password)
        codes.append(stranger.expect("bye")["code"])
        with pytest.raises(ConnectionClosed):
            stranger.expect("welcome")
    assert codes == ["wrong_password"] * 6 + ["too_many_tries"]
    assert rig.bot("Ann", token=ann.token).name == "Ann"


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_tls(rig, tmp_path, monkeypatch):
    chain, key = tmp_path / "chain.pem", tmp_path / "key.pem"
    request = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([*request.split(), "-out", chain, "-keyout", key], check=True, capture_output=True)
    rig.serve(certificate=(chain, key))
    assert str(rig.address).startswith("wss://")
    assert rig.window().reaches("failed").cause == "bad_certificate"
    assert rig.window(address=rig.address._replace(secure=False)).reaches("failed").cause == "no_answer"
    rig.window(tls=ssl.create_default_context(cafile=chain)).reaches("connected")
    if sys.platform == "linux":  # Elsewhere the system's own store cannot be changed for one process.
        monkeypatch.setenv("SSL_CERT_FILE", str(chain))
        rig.window().reaches("connected")
        misnamed = rig.window(address=rig.address._replace(host="localhost"))
        assert misnamed.reaches("failed").cause == "bad_certificate"


def test_coming_back_again_and_again_is_limited(rig):
    rig.serve(new_connections=Rate(0.001, 2), loopback_is_exempt=False)
    for _ in range(2):
        rig.bot("Ann").connection.close()
    with pytest.raises(InvalidStatus, match="503"):
        rig.stranger()
