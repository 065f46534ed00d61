"""A server on loopback with two clients and a move a second in each room: latency, memory, lost moves."""

import argparse
import asyncio
import gc
import os
import random
import sys
import time
from typing import Any

from game.net import messages as wire
from game.rules.in_a_row import RowOptions
from game.table.table import Request
from tools.bench.loopback import Listener, percentiles, running_server, usage

_PATIENCE = 10
_GRID = RowOptions().grid


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rooms", type=int, default=100, help="up to 1,990")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--lobby", type=int, default=10, help="more clients, who stay in the lobby")


class _Player(Listener):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.seated = asyncio.Event()
        self._changed = asyncio.Event()
        self._newest: tuple[wire.State, float] | None = None

    async def sees(self, revision: int) -> tuple[wire.State, float]:
        while self._newest is None or self._newest[0].revision < revision:
            self._changed.clear()
            await self._changed.wait()
        return self._newest

    def hear(self, message: wire.FromServer) -> None:
        if isinstance(message, wire.State):
            self._newest = (message, time.perf_counter())
            self._changed.set()
        elif isinstance(message, wire.Where) and message.seated:
            self.seated.set()


async def _by_seat(pair: list[_Player], revision: int) -> list[_Player]:
    seats = [(await player.sees(revision))[0].seat for player in pair]
    return pair if seats == [0, 1] else pair[::-1]


async def _open_room(url: str, number: int, gate: asyncio.Semaphore) -> list[_Player]:
    async with gate, asyncio.timeout(_PATIENCE):
        pair = [await _Player.join(url, f"{side}{number}") for side in "ab"]
        for player in pair:
            player.tell(wire.Enter(number, setup=wire.Setup(clock=wire.TimeControl(600, 3))))
            await player.seated.wait()
            player.tell(wire.Start())
        return await _by_seat(pair, 1)


async def _play(pair: list[_Player], number: int, begin: float, seconds: int, delays: list[float]) -> None:
    chance = random.Random(number)
    begin += chance.random()
    revision, free, seat = 1, list(_GRID.cells()), 0
    async with asyncio.timeout(seconds + _PATIENCE):  # The room's other moves then count as lost.
        for second in range(seconds):
            await asyncio.sleep(begin + second - time.perf_counter())
            move = _GRID.name(free.pop(chance.randrange(len(free))))
            sent = time.perf_counter()
            pair[seat].tell(wire.Play(move, revision))
            revision, seat = revision + 1, 1 - seat
            state, heard = await pair[seat].sees(revision)
            delays.append(heard - sent)
            if state.outcome:
                for player in pair:
                    player.tell(wire.Ask(Request.REMATCH, revision))
                revision, free, seat = revision + 1, list(_GRID.cells()), 0
                pair = await _by_seat(pair, revision)


async def _measure(url: str, pid: int, args: argparse.Namespace) -> dict[str, object]:
    gate = asyncio.Semaphore(20)
    idlers = [await _Player.join(url, f"idler{number}") for number in range(args.lobby)]
    pairs = await asyncio.gather(*(_open_room(url, number + 1, gate) for number in range(args.rooms)))
    print(f"{args.rooms} rooms are playing for {args.seconds} s", file=sys.stderr)
    gc.disable()  # The clients' own pauses are not the server's.
    delays: list[float] = []
    own_before = time.process_time()
    begin, used_before = time.perf_counter() + 0.2, usage(pid)[1]
    await asyncio.gather(
        *(_play(pair, n, begin, args.seconds, delays) for n, pair in enumerate(pairs)), return_exceptions=True
    )
    own = time.process_time() - own_before
    megabytes, used = usage(pid)
    gc.enable()
    everyone = idlers + [player for pair in pairs for player in pair]
    await asyncio.gather(*(player.close() for player in everyone))
    return {
        "rooms": args.rooms,
        "moves": len(delays),
        "lost": args.rooms * args.seconds - len(delays),
        **percentiles(delays),
        "server_mb": round(megabytes, 1),
        "server_cpu_ms_a_move": round(1000 * (used - used_before) / max(1, len(delays)), 3),
        "clients_cpu_ms_a_move": round(1000 * own / max(1, len(delays)), 3),
        "load_average": round(os.getloadavg()[0], 2),
    }


def run(args: argparse.Namespace) -> dict[str, object]:
    if min(args.rooms, args.seconds) < 1 or args.lobby < 0 or 2 * args.rooms + args.lobby > 4000:
        raise SystemExit("Give at least one room and one second, and at most 4,000 clients.")
    with running_server(2 * args.rooms + args.lobby) as (url, pid):
        return asyncio.run(_measure(url, pid, args))
