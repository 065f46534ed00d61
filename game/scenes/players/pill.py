"""Who is playing, with their stars: Home's way to the players."""

from collections.abc import Callable

from pygame import FRect

from game.scenes.players.wording import name_of
from game.scenes.shell.shell import Shell
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import number
from game.ui.layout import Stack, inset
from game.ui.portraits import draw_portrait
from game.ui.regions import Region
from game.ui.stars import draw_star

_NAME = theme.STRONG.sized(17)


def _open_players(shell: Shell, open_medals: Callable[[], None]) -> None:
    from game.scenes.players.dialog import PlayersDialog

    shell.open(PlayersDialog(shell, open_medals))


def draw_pill(ui: Ui, shell: Shell, room: FRect, open_medals: Callable[[], None]) -> None:
    """As wide as the name needs, at the right of the room."""
    player, stars = shell.progress.player, number(sum(shell.progress.all_stars().values()))
    face, figure = room.height - 10, ui.text_width(stars, _NAME)
    rect = Stack(room).right(min(room.width, face + ui.text_width(name_of(player), _NAME) + figure + 102))
    ui.add(Region("players", rect, click=lambda: _open_players(shell, open_medals)))
    ui.box(rect, theme.mix(theme.CARD, theme.SELECTED, 0.6 * ui.glow("players")), 15, theme.CARD_EDGE, 1.4)
    row = Stack(inset(rect, 5))
    draw_portrait(ui, player.portrait, row.left(face, 10).center, face)
    ui.icon("down", row.right(30, 6).center, theme.QUIET, 20)
    ui.text(stars, row.right(figure, 6), _NAME)
    draw_star(ui, row.right(20, 16).center, 20)
    ui.text(name_of(player), row.rest, _NAME)
    ui.focus_ring("players", rect, 15)
