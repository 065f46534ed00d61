"""A server on loopback with whole games of every kind, watchers, and a move a second in each room."""

import argparse
import asyncio
import gc
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from game.core.record import Move
from game.core.rng import Rng
from game.net import messages as wire
from game.rules.catalogue import RULES, is_duel
from game.server.limits import Limits
from game.table.race import LEAD_IN
from game.table.table import Request
from tools.bench.loopback import Listener, free_port, percentiles, running_server, usage, write_saves
from tools.bench.server_mix import TEAM, Plan, choose, mix, plan_for, team_game
from tools.bench.together import Agent

_PATIENCE, _PATIENCE_TO_OPEN = 10, 60
_RETRY_SECONDS = 0.1
_CROWD = 20
"""The watchers of a popular room. Such rooms have a third of them, and the others watch alone."""
_GOLDEN = 0.618034
"""Its multiples spread evenly between whole numbers."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rooms", type=int, default=100, help="up to 1,990")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--lobby", type=int, default=10, help="more clients, who stay in the lobby")
    parser.add_argument("--watchers", type=int, help="in all rooms together; by default, one for two rooms")


class _Member(Listener):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.entered: asyncio.Future[int] = self.loop.create_future()
        """The room's number."""
        self.on_state: Callable[[_Member, wire.State], None] = lambda member, state: None

    def tell(self, message: wire.FromClient) -> None:
        self._told = message
        super().tell(message)

    def hear(self, message: wire.FromServer) -> None:
        if isinstance(message, wire.State):
            self.on_state(self, message)
        elif isinstance(message, wire.Where) and message.room and not self.entered.done():
            self.entered.set_result(message.room.number)
        elif isinstance(message, wire.Error) and message.code == "countdown":
            self.loop.call_later(_RETRY_SECONDS, self.tell, self._told)  # The server has stood still.
        elif isinstance(message, wire.Error | wire.Bye):
            print(f"The server said {message}", file=sys.stderr)

    async def enter(self, message: wire.FromClient) -> int:
        self.tell(message)
        return await self.entered


class _Duel:
    """The clients of a room for two. They play its games to their ends, and begin again."""

    def __init__(self, plan: Plan, index: int) -> None:
        self.plan, self.index = plan, index
        self.time_limit = RULES[plan.setup.game].time_limit
        self._countdown_ends = 0.0
        self.members: list[_Member] = []
        self.delays: list[float] = []
        self.finished = 0
        self._chance = Rng(index)
        self._script, self._played = self._chance.choice(plan.scripts), 0
        self._seats: dict[int | None, tuple[_Member, wire.State]] = {}
        self._revision = self._awaited = 0
        self._behind: set[_Member] = set()
        self._heard: asyncio.Future[float]

    async def open(self, url: str, watchers: int) -> None:
        self.members = [await _Member.join(url, f"{n}-{self.index}") for n in range(2 + watchers)]
        number = await self.members[0].enter(wire.Create(self.plan.setup))
        for place, member in enumerate(self.members):
            member.on_state = self._hear
            if place:
                await member.enter(wire.Enter(number, watch=place > 1))
        await self._change(*((player, wire.Start()) for player in self.members[:2]))

    async def hurry(self) -> None:
        """To some stage of the first game."""
        for _ in range(int(self._chance.below(1000) / 1000 * len(self._script))):
            await self._move()

    async def play(self, begin: float, seconds: int) -> None:
        begin += self.index * _GOLDEN % 1
        self.finished = 0
        async with asyncio.timeout(seconds + _PATIENCE):  # The room's other moves then count as lost.
            for second in range(seconds):
                await asyncio.sleep(begin + second - time.perf_counter())
                self.delays.append(await self._move())

    async def _move(self) -> float:
        """Returns the seconds until the last of the players and watchers has it."""
        if (countdown := self._countdown_ends - time.perf_counter()) > 0:
            await asyncio.sleep(countdown)
        seat, text = self._choose() if self.plan.dealt else self._script[self._played]
        delay = await self._change((self._seats[seat][0], wire.Play(text, self._revision)))
        self._played += 1
        if self._seats[0][1].outcome:
            self.finished += 1
            self._script, self._played = self._chance.choice(self.plan.scripts), 0
            await self._change(*((p, wire.Ask(Request.REMATCH, self._revision)) for p in self.members[:2]))
        return delay

    def _choose(self) -> Move:
        rules, to_act = RULES[self.plan.setup.game], self._seats[0][1].to_act
        seat = to_act[self._played % len(to_act)]
        view = msgspec.json.decode(self._seats[seat][1].view, type=rules.view_type)
        return Move(seat, choose(rules, view, seat, self._chance))

    async def _change(self, *messages: tuple[_Member, wire.FromClient]) -> float:
        self._behind, self._heard = set(self.members), asyncio.get_running_loop().create_future()
        self._awaited = self._revision + 1
        sent = time.perf_counter()
        for member, message in messages:
            member.tell(message)
        return await self._heard - sent

    def _hear(self, member: _Member, state: wire.State) -> None:
        if state.revision >= self._awaited:
            self._seats[state.seat], self._revision = (member, state), max(self._revision, state.revision)
            if self.time_limit and state.cause == "start":
                self._countdown_ends = time.perf_counter() + LEAD_IN + _RETRY_SECONDS
            self._behind.discard(member)
            if not (self._behind or self._heard.done()):
                self._heard.set_result(time.perf_counter())


async def _open_team(url: str, index: int, save: str, watchers: int) -> tuple[list[Agent], list[_Member]]:
    agents = [await Agent.join(url, f"{n}-{index}") for n in range(TEAM)]
    number = await agents[0].enter(wire.Resume(save), leads=True)
    for agent in agents[1:]:
        await agent.enter(wire.Enter(number))
    audience = [await _Member.join(url, f"{TEAM + n}-{index}") for n in range(watchers)]
    for watcher in audience:
        await watcher.enter(wire.Enter(number, watch=True))
    return agents, audience


def _audiences(rooms: int, watchers: int) -> Counter[int]:
    crowds = min(rooms, watchers // 3 // _CROWD)
    sizes = [_CROWD] * crowds + [1] * (watchers - crowds * _CROWD)
    audiences: Counter[int] = Counter()
    for turn, size in enumerate(sizes, 1):
        audiences[int(turn * _GOLDEN % 1 * rooms)] += size
    return audiences


async def _measure(
    url: str, pid: int, args: argparse.Namespace, duels: list[_Duel], saves: dict[int, str]
) -> dict[str, object]:
    gate, audiences = asyncio.Semaphore(20), _audiences(args.rooms, args.watchers)

    async def in_turn(work: Awaitable[None]) -> None:
        async with gate, asyncio.timeout(_PATIENCE_TO_OPEN):
            await work

    idlers = [await _Member.join(url, f"idler{number}") for number in range(args.lobby)]
    async with asyncio.timeout(_PATIENCE_TO_OPEN):
        teams = [await _open_team(url, index, save, audiences[index]) for index, save in saves.items()]
    agents = [agent for team, _ in teams for agent in team]
    for races in (False, True):  # A race does not wait for its players, so those rooms open last.
        rooms = [duel for duel in duels if bool(duel.time_limit) == races]
        await asyncio.gather(*(in_turn(duel.open(url, audiences[duel.index])) for duel in rooms))
        await asyncio.gather(*(in_turn(duel.hurry()) for duel in rooms))
    print(f"{args.rooms} rooms are playing for {args.seconds} s", file=sys.stderr)
    gc.disable()  # The clients' own pauses are not the server's.
    begin, used_before, own_before = time.perf_counter() + 0.2, usage(pid)[1], time.process_time()
    await asyncio.gather(
        *(duel.play(begin, args.seconds) for duel in duels),
        *(agent.play(Rng(n), begin, args.seconds) for n, agent in enumerate(agents)),
        return_exceptions=True,
    )
    (megabytes, used), own = usage(pid), time.process_time() - own_before
    took = time.perf_counter() - begin
    await asyncio.sleep(1)  # For the last keys.
    gc.enable()
    members = chain(*(duel.members for duel in duels), *(audience for _, audience in teams))
    await asyncio.gather(*(client.close() for client in chain(idlers, agents, members)))
    by_game: dict[str, list[float]] = defaultdict(list)
    for duel in duels:
        by_game[duel.plan.setup.game] += duel.delays
    delays, keys = list(chain(*by_game.values())), [delay for agent in agents for delay in agent.delays]
    return {
        "rooms": args.rooms,
        "watchers": args.watchers,
        "moves": len(delays),
        "lost": len(duels) * args.seconds - len(delays),
        "games_finished": sum(duel.finished for duel in duels),
        **percentiles(delays),
        "p99_ms_by_game": {game: percentiles(some)["p99_ms"] for game, some in by_game.items()},
        "together": {"keys": len(keys), "lost": sum(len(a.unconfirmed) for a in agents), **percentiles(keys)},
        "server_mb": round(megabytes, 1),
        "server_cpu_share": round((used - used_before) / took, 3),
        "server_cpu_ms_a_move": round(1000 * (used - used_before) / max(1, len(delays)), 3),
        "clients_cpu_ms_a_move": round(1000 * own / max(1, len(delays)), 3),
        "load_average": round(os.getloadavg()[0], 2),
    }


def run(args: argparse.Namespace) -> dict[str, object]:
    spare = Limits().connections - 2 * args.rooms - args.lobby
    args.watchers = min(args.rooms // 2, spare) if args.watchers is None else args.watchers
    if min(args.rooms, args.seconds) < 1 or args.lobby < 0 or not 0 <= args.watchers <= spare:
        raise SystemExit("Give at least one room and one second, and at most 4,000 clients.")
    if max(_audiences(args.rooms, args.watchers).values(), default=0) > Limits().watchers:
        raise SystemExit(f"A room takes {Limits().watchers} watchers at most: give fewer, or more rooms.")
    setups = dict(enumerate(mix(args.rooms)))
    duels = [_Duel(plan_for(setup), index) for index, setup in setups.items() if is_duel(setup.game)]
    teams = [index for index, setup in setups.items() if not is_duel(setup.game)]
    games = [team_game(setups[index], turn * _GOLDEN % 1) for turn, index in enumerate(teams, 1)]
    with tempfile.TemporaryDirectory() as folder:
        port = free_port()
        saves = dict(zip(teams, write_saves(Path(folder), port, games), strict=True))
        with running_server(2 * args.rooms + args.lobby + args.watchers, Path(folder), port) as (url, pid):
            return asyncio.run(_measure(url, pid, args, duels, saves))
