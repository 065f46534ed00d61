"""A teammate in a room of Lines Together. It walks in the server's loop, and plans in the pool."""

import asyncio

from msgspec import UNSET

from game.ai.cast import MOST_TEAMMATES, Rival
from game.ai.teammate import planner
from game.ai.teammate.manners import is_person
from game.ai.teammate.mind import BEAT_TICKS, Teammate
from game.core.errors import Refusal
from game.net import messages as wire
from game.net.changes import changed
from game.rules.lines_together import TICKS_A_SECOND, TogetherView
from game.server.computer import Computer, Pools
from game.server.room import Room, User

_PATIENCE = 3.0


class TeamComputer(Computer):
    def __init__(self, rival: Rival, user: User, room: Room, pools: Pools) -> None:
        super().__init__(rival, user, room, pools)
        self._game_id = ""
        self._mate: Teammate | None = None
        self._view: TogetherView | None = None
        self._serial = self._done = 0

    @classmethod
    def check(cls, rival: Rival, room: Room) -> None:
        if sum(player.rival not in (None, rival) for player in room.players) >= MOST_TEAMMATES:
            raise Refusal("too_many_teammates")

    def react(self, message: wire.Message) -> None:
        if isinstance(message, wire.World):
            self._follow(message)
        elif isinstance(message, wire.Change) and self._mate and self._view:
            self._view = changed(self._view, message)
            self._mate.see(self._view, self.room.services.now())
            if message.done is not UNSET:
                self._done = message.done

    def _follow(self, world: wire.World) -> None:
        """It stands still while every person is away, since the game waits for them."""
        self._view, self._done, services = world.view, world.done, self.room.services
        if world.seat is None or world.outcome:
            self._mate = None
        elif self._mate and world.game_id == self._game_id:
            self._mate.see(world.view, services.now())
        else:
            self._game_id, self._serial = world.game_id, world.done
            self._mate = Teammate(self.rival, world.seat, world.view, services.new_seed(), services.now())
        people = [agent for agent in world.view.agents if agent.present and is_person(agent)]
        is_watched = any(agent.seat not in world.away for agent in people)
        self.begin("walk", self._walk(self._mate) if self._mate and is_watched else None)

    async def _walk(self, mate: Teammate) -> None:
        while True:
            now = self.room.services.now()
            if request := mate.plan_request(now):
                self.begin("plan", self._plan(mate, request))
            is_free = self._done >= self._serial
            if is_free and (command := mate.act(now)) and self.tell(wire.Act(command, self._serial + 1)):
                self._serial += 1
            while mate.phrases:
                self.say(mate.phrases.pop(0))
            await asyncio.sleep(BEAT_TICKS / TICKS_A_SECOND)

    async def _plan(self, mate: Teammate, request: planner.PlanRequest) -> None:
        answer = await self.think(self.pools.quick, _PATIENCE, f"{planner.__name__}:job", request)
        if answer:
            mate.take(answer[0], self.room.services.now())
        else:
            mate.ask_again(self.room.services.now())
