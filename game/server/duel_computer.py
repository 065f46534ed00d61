"""A rival in a room for two: it is ready at once, minds its clock, and answers offers."""

import asyncio
from dataclasses import replace
from typing import Any

import msgspec

from game.ai.cast import Rival, level_of
from game.ai.cast.phrases import Phrase
from game.ai.contract import REMEMBERED_GAMES, Question
from game.ai.roster import COMPUTERS, easier_level, pause_before_move
from game.core.errors import Refusal
from game.core.rng import SEED_LIMIT, Rng
from game.net import messages as wire
from game.rules.catalogue import read_options, rules_for
from game.server.computer import Computer, Pools
from game.server.room import Room, User
from game.table.clock import time_for_move
from game.table.table import Request

TAKE_BACKS = 3
"""How many it grants in a game."""
_JOBS = "game.ai.cast.seated"
_MOST_SECONDS = 6.0
"""For a move: twice the longest search, which leaves time to load an engine."""


class DuelComputer(Computer):
    def __init__(self, rival: Rival, user: User, room: Room, pools: Pools) -> None:
        super().__init__(rival, user, room, pools)
        self._chance = Rng(room.services.new_seed())
        self._revision = -1
        self._offer_seen: object = None
        self._take_backs = 0
        self._excused = False
        self._past: tuple[Any, ...] = ()
        self._racing: wire.State | None = None
        """The newest state of a race, while its time runs."""

    @classmethod
    def check(cls, rival: Rival, room: Room) -> None:
        if level_of(room.setup.game, rival) is None:
            raise Refusal("no_such_rival", rival)

    def react(self, message: wire.Message) -> None:
        if isinstance(message, wire.State) and message.seat is not None:
            self._follow(message, message.seat)
        elif isinstance(message, wire.Where) and (room := message.room) and room.stage == "waiting":
            self.begin("move", None)
            self._past, self._racing = (), None
            if not any(member.ready for member in room.players if member.name == self.user.name):
                self.tell(wire.Start())
                self.begin("warm up", self._warm_up())

    def _follow(self, state: wire.State, seat: int) -> None:
        if state.clock and state.clock.waits_ms:
            was_racing, self._racing = self._racing, None if state.clock.paused else state
            if bool(was_racing) != bool(self._racing):
                self.begin("move", self._race(seat) if self._racing else None)
        elif state.revision != self._revision:
            self._revision = state.revision
            self.begin("move", self._move(state, seat) if seat in state.to_act else None)
            if state.outcome:
                self._take_backs, self._excused = 0, False
                self._past = (self._view(state), *self._past)[:REMEMBERED_GAMES]
        offer = state.offer if Request.ACCEPT in state.allowed else None
        if (offer, state.revision) != self._offer_seen:
            self._offer_seen = (offer, state.revision)
            self.begin("offer", self._answer(state, seat, offer.request) if offer else None)

    def _view(self, state: wire.State) -> Any:
        return msgspec.json.decode(state.view, type=rules_for(self.room.setup.game).view_type)

    def _question(self, view: Any) -> Question[Any]:
        game = self.room.setup.game
        past = self._past if COMPUTERS[game].remembers else ()
        level = level_of(game, self.rival) or ""
        return Question(view, level, self._chance.below(SEED_LIMIT), past, threads=1)

    async def _warm_up(self) -> None:
        game, rules = self.room.setup.game, rules_for(self.room.setup.game)
        view = rules.view(rules.start(read_options(game, self.room.setup.options), 0), 0, False)
        pool = self.pools.quick if rules.time_limit else self.pools.searches
        if pool.share == 1:
            await self.think(pool, 2 * _MOST_SECONDS, f"{_JOBS}:warm_up", game, self._question(view), 1.0)

    async def _move(self, state: wire.State, seat: int) -> None:
        """If its level gives no move in time, an easier one plays, and after that chance."""
        room, pools, question = self.room, self.pools, self._question(self._view(state))
        game, limits, control = room.setup.game, room.services.limits, room.setup.clock
        left = state.clock.left_ms[seat] / 1000 if state.clock else float("inf")
        seconds = min(_MOST_SECONDS, time_for_move(left, control.increment if control else 0))
        patience = min(limits.thinking_seconds, left / 3)
        job = f"{_JOBS}:choose_move"
        move, _ = await asyncio.gather(
            self.think(pools.searches, patience, job, game, question, seconds * pools.searches.share),
            asyncio.sleep(min(limits.computer_pause_seconds, seconds / 2)),  # For a person to see each move.
        )
        if self._play(move, state):
            return
        easier = replace(question, level=easier_level(game, question.level) or question.level)
        if not self._play(await self.think(pools.quick, patience / 2, job, game, easier, seconds), state):
            self._play(rules_for(game).random_move(question.view, seat, self._chance), state)
        if not self._excused:
            self._excused = True
            self.say(Phrase("hurried"))

    async def _race(self, seat: int) -> None:
        """It moves at its own pace, whatever the other does."""
        game, patience = self.room.setup.game, self.room.services.limits.thinking_seconds
        level, limit = level_of(game, self.rival) or "", rules_for(game).time_limit or 0
        while (state := self._racing) and state.clock:
            lead_in = max(0, state.clock.left_ms[seat] / 1000 - limit)
            await asyncio.sleep(lead_in + pause_before_move(game, level, self._chance))
            state = self._racing or state
            question = replace(self._question(self._view(state)), seat=seat)
            job = f"{_JOBS}:choose_move"
            self._play(
                await self.think(self.pools.quick, patience, job, game, question, _MOST_SECONDS), state
            )
            await asyncio.sleep(0)  # To hear of its own move.

    def _play(self, move: object, state: wire.State) -> bool:
        return isinstance(move, str) and self.tell(wire.Play(move, state.revision))

    async def _answer(self, state: wire.State, seat: int, request: Request) -> None:
        limits = self.room.services.limits
        accept = request is Request.REMATCH or (request is Request.UNDO and self._take_backs < TAKE_BACKS)
        if request is Request.DRAW:
            arguments = (self.room.setup.game, self._question(self._view(state)), seat, _MOST_SECONDS / 2)
            job = f"{_JOBS}:accepts_draw"
            accept = bool(await self.think(self.pools.searches, limits.thinking_seconds, job, *arguments))
        if self.tell(wire.Answer(request, accept, state.revision)) and accept and request is Request.UNDO:
            self._take_backs += 1
