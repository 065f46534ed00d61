"""The heaviest requests within a server's limits: the longest that each keeps a bystander waiting."""

import argparse
import asyncio
import gc
import os
import sys
import tempfile
import time
from collections.abc import Awaitable
from contextlib import suppress
from itertools import cycle, product
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Move, Record
from game.net import messages as wire
from game.rules.catalogue import new_record
from game.rules.in_a_row import GOMOKU, RowOptions
from game.rules.lines_together import LINES_TOGETHER, TogetherOptions
from tools.bench.loopback import Listener, free_port, running_server, usage, write_saves

M = TypeVar("M", bound=wire.Message)

_RENJU = {"width": 30, "height": 30, "rule": "renju"}
_PATIENCE = 120


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--commands", type=int, default=390_000, help="in the saved game")
    parser.add_argument("--crowd", type=int, default=3900, help="clients in the lobby, up to 3,900")
    parser.add_argument(
        "--against", type=Path, help="another copy of Quadrille, whose server is measured too"
    )


class _Client(Listener):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._inbox: asyncio.Queue[wire.FromServer] = asyncio.Queue()

    def hear(self, message: wire.FromServer) -> None:
        self._inbox.put_nowait(message)

    async def expect(self, kind: type[M]) -> M:
        async with asyncio.timeout(_PATIENCE):
            while not isinstance(message := await self._inbox.get(), kind):
                if isinstance(message, wire.Error | wire.Bye):
                    raise RuntimeError(f"The server said {message}")
        return message


class _Idler(Listener):
    def hear(self, message: wire.FromServer) -> None:
        pass


def _long_game(commands: int) -> Record:
    steps = (Move(0, f"{3 * n} {('up', 'down')[n % 2]}") for n in range(commands - 1))
    record = new_record(LINES_TOGETHER.game, TogetherOptions(), 1)
    return replace(record, moves=(Move(0, "0 join Ann"), *steps))


def _crowded_renju() -> list[str]:
    """Black fills the upper rows and White the lower, and neither makes five."""
    options, chance = RowOptions(30, 30, 5, "renju"), Random(1)
    state, moves = GOMOKU.start(options, 0), list[str]()
    while len(moves) < 300:
        seat = len(moves) % 2
        move = options.grid.name(
            (chance.randrange(30), chance.randrange(20, 30) if seat else chance.randrange(20))
        )
        try:
            after = GOMOKU.apply(state, seat, move)
        except Refusal:
            continue
        if not GOMOKU.outcome(after):
            state = after
            moves.append(move)
    return moves


async def _resume(url: str, save: str, times: int) -> list[_Client]:
    clients = [await _Client.join(url, f"resumer{n}") for n in range(times)]
    for client in clients:
        client.tell(wire.Resume(save))
        await client.expect(wire.World)
    return clients


async def _save_and_leave(clients: list[_Client]) -> None:
    for client in clients:
        for _ in range(3):
            client.tell(wire.Save())
            await client.expect(wire.Saved)
        client.tell(wire.Leave())
        await client.expect(wire.Lobby)


async def _renju(url: str, moves: list[str]) -> None:
    pair = [await _Client.join(url, name) for name in ("black", "white")]
    for player in pair:
        player.tell(wire.Enter(50, setup=wire.Setup("gomoku", _RENJU)))
        player.tell(wire.Start())
    if [(await player.expect(wire.State)).seat for player in pair] != [0, 1]:
        pair.reverse()
    (watcher := await _Client.join(url, "watcher")).tell(wire.Enter(50, watch=True))
    await watcher.expect(wire.State)
    for number, move in enumerate(moves):
        pair[number % 2].tell(wire.Play(move, number + 1))
        await watcher.expect(wire.State)
        await asyncio.sleep(0.01)


async def _tight_fleets(url: str) -> None:
    """As many ships of one length as the field has area for, so that the search for a fit is long."""
    for size, length in product((14, 15), (4, 5, 6)):
        client, ships = await _Client.join(url, "admiral"), [length] * ((size + 1) ** 2 // (2 * length + 2))
        client.tell(wire.Create(wire.Setup("sea-battle", {"size": size, "ships": ships})))
        client.tell(wire.Inquire())
        with suppress(RuntimeError):  # It may not fit.
            await client.expect(wire.Teams)


async def _shout(speaker: _Client) -> None:
    for _ in range(3):
        speaker.tell(wire.Chat("字" * 300, "everyone"))
        await speaker.expect(wire.Said)
        await asyncio.sleep(0.4)


async def _measure(url: str, pid: int, save: str, crowd: int) -> dict[str, object]:
    # Several take turns, since each may send only 30 frames a second.
    bystanders = cycle([await _Idler.join(url, "bystander") for _ in range(12)])
    result: dict[str, object] = {}

    async def timed(name: str, work: Awaitable[Any]) -> Any:
        """A ping is answered at the loop's next turn."""
        print(name, file=sys.stderr)
        task, waits, began = asyncio.ensure_future(work), [0.0], time.perf_counter()
        while not task.done():
            waits.append(await (await next(bystanders).ping()))
            await asyncio.sleep(0.004)
        result[name] = {
            "worst_ms": round(1000 * max(waits)),
            "seconds": round(time.perf_counter() - began, 1),
        }
        return await task

    moves = _crowded_renju()
    resumers = await timed("resume_twice", _resume(url, save, 2))
    result["peak_mb"] = round(usage(pid)[0])
    await timed("save_and_leave", _save_and_leave(resumers))
    await timed("renju_30x30", _renju(url, moves))
    await timed("tight_fleets", _tight_fleets(url))
    speaker, idlers = await _Client.join(url, "speaker"), list[_Idler]()
    while batch := range(len(idlers), min(crowd, len(idlers) + 100)):
        idlers += await asyncio.gather(*(_Idler.join(url, f"idler{number}") for number in batch))
    for number, idler in enumerate(idlers):
        idler.tell(wire.Browse(0, number // wire.PEOPLE_A_PAGE))
    await asyncio.sleep(2)
    for idler in idlers:
        idler.transport.pause_reading()  # Or this process would delay its own pings.
    await timed("chat_to_the_crowd", _shout(speaker))
    for idler in idlers:
        idler.transport.abort()
    return result


def run(args: argparse.Namespace) -> dict[str, object]:
    if not (1 <= args.commands <= 399_000 and 0 <= args.crowd <= 3900):
        raise SystemExit("Give 1 to 399,000 commands, and a crowd of at most 3,900.")
    result: dict[str, object] = {}
    gc.disable()  # The clients' own pauses are not the server's.
    for name, source in {"this": None, **({"other": args.against} if args.against else {})}.items():
        with tempfile.TemporaryDirectory() as folder:
            port = free_port()
            [save] = write_saves(Path(folder), port, [_long_game(args.commands)])
            with running_server(args.crowd + 100, Path(folder), port, source) as (url, pid):
                result[name] = asyncio.run(_measure(url, pid, save, args.crowd))
    return result | {"load_average": round(os.getloadavg()[0], 2)}
