"""Choosing by name who the two at one screen are. The choice holds for every game."""

from functools import partial

from game.core.record import Player
from game.scenes.players.wording import name_of
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.storage.ledger import Profile
from game.ui import theme, widgets
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack
from game.ui.portraits import draw_portrait

_SETUP = "seats"
_SEATS = ("0", "1")
_GUEST = ""


def _seated(shell: Shell) -> list[Profile | None]:
    """None is a guest. After a switch of player, they sit first, opposite the one who played last."""
    players, stored = shell.store.players, shell.settings.setups.get(_SETUP, {})
    if stored.get("for") == players.current.id:
        return [next((p for p in players.present if p.id == stored.get(seat)), None) for seat in _SEATS]
    others = [player for player in players.present if player != players.current]
    return [players.current, max(others, key=lambda player: player.chosen, default=None)]


def _seat(shell: Shell, seat: int, player: str) -> None:
    """Whoever is taken from the other seat changes places."""
    ids = [seated.id if seated else _GUEST for seated in _seated(shell)]
    if player == ids[1 - seat]:
        ids[1 - seat] = ids[seat] if player else _GUEST
    ids[seat] = player
    choice = {"for": shell.store.players.current.id, **dict(zip(_SEATS, ids, strict=True))}
    shell.change(setups=shell.settings.setups | {_SETUP: choice})


def two_players(shell: Shell) -> tuple[Player, ...]:
    players = shell.store.players
    for player in _seated(shell):
        # A record knows them by name alone.
        if player and not player.name and len(players.present) > 1:
            players.rename(player.id, name_of(player))
    return tuple(Player(player.name if player else "") for player in _seated(shell))


def draw_seats(form: Form, shell: Shell, kind: GameKind, variant: str) -> None:
    ui, choices = form.ui, [*shell.store.players.present, None]

    def choose(seat: int, index: int) -> None:
        player = choices[index]
        _seat(shell, seat, player.id if player else _GUEST)

    def add(seat: int) -> None:
        from game.scenes.players.dialog import EditDialog

        shell.open(EditDialog(shell, None, partial(_seat, shell, seat)))

    for seat, player in enumerate(_seated(shell)):
        form.caption(kind.side_name(seat, variant))
        row = Stack(form.stack.top(40, 18 if seat else 8))
        face = row.left(40, 8)
        if player:
            draw_portrait(ui, player.portrait, face.center, 40)
        else:
            ui.icon("person", face.center, theme.QUIET, 26)
        corner = row.right(36, 4)
        name, index = name_of(player) if player else _("Guest"), choices.index(player)
        widgets.pager(ui, f"seat {seat}", row.rest, index, len(choices), partial(choose, seat), name)
        widgets.button(
            ui, f"add {seat}", corner, "", partial(add, seat), "bare", "plus", tip=_("Add a player")
        )
