"""The faces of a game's players: in a stored game, and alive at a table."""

from typing import Any

from game.ai.cast import Mood, rival_for
from game.ai.cast.character import Character
from game.ai.cast.moods import react
from game.ai.engine_list import engine_name
from game.core.record import Player
from game.scenes.shell.shell import Shell
from game.storage.players import Players
from game.table.table import Snapshot
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Point, Stack
from game.ui.portraits import ENGINE_PORTRAIT, PLAYER_PORTRAITS, Blink, draw_portrait


def portraits_of(household: Players, game: str, players: tuple[Player, ...], own: int | None) -> list[str]:
    """By seat. `own` is the present player's seat, if they sit here alone. A guest gets an unused face."""
    known = {}
    for seat, player in enumerate(players):
        named = household.named(player.name) if player.name and not player.remote else None
        if rival := rival_for(game, player.level):
            known[seat] = rival.value
        elif engine_name(player.level):
            known[seat] = ENGINE_PORTRAIT
        elif profile := household.current if seat == own else named:
            known[seat] = profile.portrait or PLAYER_PORTRAITS[0]
    spare = (portrait for portrait in PLAYER_PORTRAITS if portrait not in known.values())
    return [known.get(seat) or next(spare) for seat in range(len(players))]


def draw_rival(ui: Ui, row: Stack, game: str, players: tuple[Player, ...], size: float) -> None:
    """Taken from the left of a row, if the computer played."""
    for player in players:
        if who := rival_for(game, player.level) or (engine_name(player.level) and ENGINE_PORTRAIT):
            draw_portrait(ui, who, row.left(size, size / 5).center, size)


class Faces:
    def __init__(self, shell: Shell, snapshot: Snapshot[Any], variation: int) -> None:
        self._shell, self._variation = shell, variation
        self._blink = Blink(shell.ui)
        self._rivals: dict[int, Character] = {}
        self._follow(snapshot)

    def update(self, shown: Snapshot[Any]) -> None:
        """`shown` is what the screen shows, so that no face gives away a shell that is still in the air."""
        if shown is not self._shown:
            if shown.cause == "start":  # A rematch in a room keeps its screen, and swaps the seats.
                self._rivals, self._variation = {}, self._variation + 1
            self._follow(shown)
            self._shell.ui.redraw()
        if self._rivals and not self._shell.overlays:
            self._blink.update()

    def _follow(self, shown: Snapshot[Any]) -> None:
        self._shown = shown
        for seat, player in enumerate(shown.players):
            if rival := rival_for(shown.game, player.level):
                if seat not in self._rivals or self._rivals[seat].rival is not rival:
                    self._rivals[seat] = Character(rival, self._variation)
                self._rivals[seat].follow(react(shown.view, seat, shown.outcome))

    def can_speak(self, seat: int) -> bool:
        return seat in self._rivals and self._shell.settings.rivals_talk

    def line(self, seat: int) -> str:
        """What the seat is saying, if anything."""
        return _(line) if self.can_speak(seat) and (line := self._rivals[seat].line) else ""

    def mood(self, seat: int) -> Mood:
        if seat in self._rivals:
            return self._rivals[seat].mood
        outcome = self._shown.outcome
        return Mood.PLEASED if outcome and outcome.winner == seat else Mood.CALM

    def draw(self, ui: Ui, seat: int, centre: Point, size: float) -> None:
        shown = self._shown
        own = shown.mine[0] if len(shown.mine) == 1 else None
        who = portraits_of(self._shell.store.players, shown.game, shown.players, own)[seat]
        draw_portrait(
            ui, who, centre, size, self.mood(seat), eyes_shut=seat in self._rivals and self._blink.shut
        )
