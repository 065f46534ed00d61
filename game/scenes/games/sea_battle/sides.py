"""A player's half of the battle's screen, and the result between the two halves."""

from msgspec.structs import replace
from pygame import FRect

from game.ai.debrief.heat_map import HeatMap
from game.rules.sea_battle import SeaBattleView
from game.scenes.games.sea_battle.captions import Status, draw_figures, draw_head
from game.scenes.games.sea_battle.field import draw_field
from game.scenes.games.sea_battle.layout import Side, result_layout
from game.scenes.play import panels
from game.scenes.play.game_scene import GameScene
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import Stack
from game.ui.scroll import scrolling

Battle = GameScene[SeaBattleView]


def field_title(scene: Battle, owner: int) -> str:
    if len(scene.snapshot.mine) != 1:
        return _("Fleet: {name}").format(name=scene.player_name(owner))
    if scene.snapshot.players[owner].level:
        return scene.player_name(owner)
    return _("Your fleet") if owner in scene.snapshot.mine else _("Enemy waters")


def draw_side(
    ui: Ui, side: Side, scene: Battle, owner: int, status: Status, time: float, heat: HeatMap | None = None
) -> Placement:
    """`time` moves the water."""
    view = scene.on_show.view
    field, is_open = view.fields[owner], owner == scene.snapshot.seat and len(scene.snapshot.mine) < 2
    if not (is_open or view.over):
        field = replace(field, fleet=())  # Two at one screen both look on.
    reveal = 1 if is_open else ui.ease(f"reveal {owner}", view.over, 0.9)
    head = Stack(side.head)
    scene.faces.draw(ui, owner, head.left(44, 10).move(-1, -4).center, 46)
    speech = "" if scene.result_due else scene.faces.line(owner)
    draw_head(ui, head.rest, field_title(scene, owner), status, speech)
    return draw_field(ui, side.field, view.options, field, heat, time, reveal=reveal)


def draw_result(ui: Ui, area: FRect, scene: Battle, home: int, time: float) -> dict[int, Placement]:
    """`home`'s field is on the left. Returns where the fields are, by their owner's seat."""
    left, right, card = result_layout(area)
    fields, places = scene.view.fields, {}
    for owner, side in ((home, left), (1 - home, right)):
        places[owner] = draw_side(ui, side, scene, owner, Status(""), time)
        draw_figures(ui, side.foot, scene.player_name(owner), fields[1 - owner])
    shots = next((len(field.shots) for field in fields if not field.afloat), 0)
    detail = ngettext("Fleet sunk in {n} shot", "Fleet sunk in {n} shots", shots)
    with scrolling(ui, "result", FRect(card.x, area.y + 12, card.width, area.height - 24)) as room:
        panels.draw_result(ui, room, scene, detail)
    return places
