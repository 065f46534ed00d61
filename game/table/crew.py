"""The computers of a team that plays on this machine. Their plans take milliseconds, and need no worker."""

from collections import deque
from typing import NamedTuple

from game.ai.cast import rival_named
from game.ai.cast.phrases import Phrase
from game.ai.teammate import planner
from game.ai.teammate.mind import BEAT_TICKS, Teammate
from game.rules.lines_together import TICKS_A_SECOND
from game.table.team_host import TeamHost

_LINES_KEPT = 20


class Remark(NamedTuple):
    seat: int
    phrase: Phrase


class Crew:
    def __init__(self, host: TeamHost, seed: int) -> None:
        """It plays every agent that has a computer's name."""
        self._host = host
        self.mates = [
            Teammate(
                rival, agent.seat, host.view(agent.seat), seed + agent.seat, host.world.tick / TICKS_A_SECOND
            )
            for agent in host.world.agents
            if agent.present and (rival := rival_named(agent.name))
        ]
        self.remarks: deque[Remark] = deque(maxlen=_LINES_KEPT)
        self._seen = (len(host.match.moves), host.world.roll)

    def act(self) -> None:
        """Call it after each tick. The teammates take turns, so that no tick has two plans to make."""
        host, world = self._host, self._host.world
        now, seen = world.tick / TICKS_A_SECOND, (len(host.match.moves), world.roll)
        for index, mate in enumerate(self.mates):
            if world.roll or seen != self._seen:
                mate.see(host.view(mate.seat), now)
            if (world.tick + index) % BEAT_TICKS or world.ended:
                continue
            if request := mate.plan_request(now):
                mate.take(planner.choose(request), now)
            if command := mate.act(now):
                host.order(mate.seat, 0, command)
            self.remarks.extend(Remark(mate.seat, phrase) for phrase in mate.phrases)
            mate.phrases.clear()
        self._seen = seen
