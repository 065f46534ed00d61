"""Rooms of Lines Together on loopback, with four walking, ball-moving clients each: key to confirmed view."""

import argparse
import asyncio
import gc
import os
import sys
import time
from typing import Any

from msgspec import UNSET

from game.ai.cast import MOST_TEAMMATES, Rival
from game.core.rng import Rng
from game.net import messages as wire
from game.net.changes import changed
from game.rules.lines_together import LINES_TOGETHER
from game.rules.lines_together.lattice import PLACES, STEPS, beside, is_corridor, place_beside
from game.rules.lines_together.sight import BALLS
from game.server.limits import Limits
from game.table.team_host import STEPS_A_SECOND
from tools.bench.loopback import Listener, percentiles, running_server, usage

_AGENTS = 4
_PATIENCE = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rooms", type=int, default=50, help="up to 1,000")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--computers", type=int, default=0, choices=range(MOST_TEAMMATES + 1), help="a room")


class Agent(Listener):
    """Presses eight keys a second, whether or not the last has been confirmed."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._entered = asyncio.Event()
        self._room, self._leads = wire.LOBBY, False
        self.unconfirmed: dict[int, tuple[str, float]] = {}
        self.delays: list[float] = []
        self.rolls = 0
        self._world: wire.World

    async def enter(self, message: wire.FromClient, leads: bool = False) -> int:
        """Returns the room's number. The one who leads begins the next game."""
        self._leads = leads
        self.tell(message)
        await self._entered.wait()
        return self._room

    def hear(self, message: wire.FromServer) -> None:
        if isinstance(message, wire.World):
            self._world, self._view = message, message.view
            self._entered.set()
            self._confirm(message.done)
            if message.outcome and self._leads:
                self.tell(wire.Start())
        elif isinstance(message, wire.Where) and message.room:
            self._room = message.room.number
        elif isinstance(message, wire.Change):
            self._view = changed(self._view, message)
            self.rolls += sum(
                news.kind == "landed" and news.seat == self._world.seat for news in message.news
            )
            if message.done is not UNSET:
                self._confirm(message.done)

    def _confirm(self, done: int) -> None:
        now = time.perf_counter()
        for serial in [serial for serial in self.unconfirmed if serial <= done]:
            self.delays.append(now - self.unconfirmed.pop(serial)[1])

    def _choose(self, chance: Rng) -> str:
        """It picks the first ball that it comes to, and now and then calls the active one."""
        view = self._view
        cell = view.agents[self._world.seat or 0].cell
        for command, _ in self.unconfirmed.values():
            cell = beside(cell, command) if command in STEPS else cell
        for place in filter(None, (place_beside(cell, step) for step in STEPS)):
            ball = view.sign(place) in BALLS
            if not view.roll and (not ball and chance.below(4) == 0 if view.active else ball):
                return f"reach {PLACES.name(place)}"
        return chance.choice([step for step in STEPS if is_corridor(beside(cell, step))] or ["up"])

    async def play(self, chance: Rng, begin: float, seconds: int) -> None:
        begin += chance.below(1000) / 1000 / STEPS_A_SECOND
        for serial in range(1, seconds * STEPS_A_SECOND + 1):
            await asyncio.sleep(begin + serial / STEPS_A_SECOND - time.perf_counter())
            command = self._choose(chance)
            self.unconfirmed[serial] = (command, time.perf_counter())
            self.tell(wire.Act(command, serial))


async def _open_room(url: str, number: int, computers: int, gate: asyncio.Semaphore) -> list[Agent]:
    async with gate, asyncio.timeout(_PATIENCE):
        team = [await Agent.join(url, f"{index}-{number}") for index in range(_AGENTS)]
        for agent in team:
            await agent.enter(wire.Enter(number, setup=wire.Setup(LINES_TOGETHER.game)), agent is team[0])
        for rival in list(Rival)[:computers]:
            team[0].tell(wire.Invite(rival))
        return team


async def _measure(url: str, pid: int, args: argparse.Namespace) -> dict[str, object]:
    gate = asyncio.Semaphore(10)
    teams = await asyncio.gather(
        *(_open_room(url, number + 1, args.computers, gate) for number in range(args.rooms))
    )
    agents = [agent for team in teams for agent in team]
    print(f"{args.rooms} rooms are playing for {args.seconds} s", file=sys.stderr)
    gc.disable()  # The clients' own pauses are not the server's.
    begin, used_before, own_before = time.perf_counter(), usage(pid)[1], time.process_time()
    await asyncio.gather(*(agent.play(Rng(n), begin, args.seconds) for n, agent in enumerate(agents)))
    (megabytes, used), own = usage(pid), time.process_time() - own_before
    await asyncio.sleep(1)
    gc.enable()
    await asyncio.gather(*(agent.close() for agent in agents))
    delays = [delay for agent in agents for delay in agent.delays]
    return {
        "rooms": args.rooms,
        "keys": len(delays),
        "lost": sum(len(agent.unconfirmed) for agent in agents),
        "balls_moved": sum(agent.rolls for agent in agents),
        **percentiles(delays),
        "server_mb": round(megabytes, 1),
        "server_cpu_share": round((used - used_before) / args.seconds, 2),
        "clients_cpu_share": round(own / args.seconds, 2),
        "load_average": round(os.getloadavg()[0], 2),
    }


def run(args: argparse.Namespace) -> dict[str, object]:
    if not 1 <= args.rooms <= 1000 or args.seconds < 1:
        raise SystemExit("Give 1 to 1,000 rooms, and at least one second.")
    if args.rooms * args.computers > Limits().computers:
        raise SystemExit(f"A server seats {Limits().computers} computers at most.")
    with running_server(_AGENTS * args.rooms) as (url, pid):
        return asyncio.run(_measure(url, pid, args))
