"""The checks of what a server sends about Lines Together."""

from msgspec import convert
from msgspec.structs import replace

from game.core.errors import Refusal, need
from game.core.record import Move, Record
from game.net import messages as wire
from game.net.changes import changed
from game.rules.catalogue import read_options, replay
from game.rules.lines_together import BOARD, LINES_TOGETHER, PLACES, TogetherView
from game.rules.lines_together.lattice import LATTICE, is_corridor

_ENDINGS = ("board_full", "no_agents", "too_long")


class TeamChecker:
    """Follows one room's messages. Its methods raise `Refusal` or msgspec's errors."""

    def __init__(self) -> None:
        self._view: TogetherView | None = None
        self._moves: list[Move] = []

    def world(self, world: wire.World, where: wire.Where) -> TogetherView:
        setup = where.room.setup if where.room else wire.Setup()
        need(setup.game == LINES_TOGETHER.game, "game")
        need(world.view.options == read_options(setup.game, setup.options), "options")
        need(world.seat is None or (where.seated and world.seat < len(world.view.agents)), "seat")
        if outcome := world.outcome:
            need(outcome.winner is None and outcome.reason in _ENDINGS, "outcome")
        return self._checked(world.view)

    def change(self, change: wire.Change) -> TogetherView:
        if self._view is None:
            raise Refusal("impossible", "a change of nothing")
        return self._checked(changed(self._view, change))

    def part(self, part: wire.Part) -> Record | None:
        """The whole record, with its last part."""
        if part.start == 0:
            self._moves = []
        need(part.start == len(self._moves) and part.record.moves, "part")
        self._moves += part.record.moves
        if len(self._moves) < part.total:
            return None
        record, self._moves = replace(part.record, moves=tuple(self._moves)), []
        need(record.game == LINES_TOGETHER.game and not record.undone, "record")
        match = replay(record)
        need(match.outcome, "record")
        names = [agent.name for agent in match.state.agents]
        convert(names, list[wire.Name])
        for seat, player in enumerate(record.players):
            need(player.level is None and player.name == [*names[seat:], ""][0], "player")
        return record

    def _checked(self, view: TogetherView) -> TogetherView:
        seats, places = range(len(view.agents)), []
        for seat, agent in enumerate(view.agents):
            need(agent.seat == seat and is_corridor(agent.cell), "agent")
            convert(agent.name, wire.Name)
            places.append(agent.mark)
        need(view.eye is None or view.eye in seats, "eye")
        for news in view.news:
            need(news.seat in seats and (news.goal is None) == (news.kind == "picked"), "news")
            places += [news.start, news.goal]
        for ball in (view.active, *(agent.ball for agent in view.agents)):
            if ball:
                need(1 <= ball.colour <= BOARD.colours, "active ball")
                places.append(ball.cell)
        if roll := view.roll:
            need(view.active and roll.caller in seats and roll.at in (None, *roll.lit), "roll")
            need(len(roll.lit) < 2 * len(view.places) and all(map(LATTICE.holds, roll.lit)), "roll")
            places.append(roll.goal)
        need(all(map(PLACES.holds, filter(None, places))), "place")
        self._view = view
        return view
