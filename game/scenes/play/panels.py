"""The cards beside the board in a game for two: the players, and the result."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from game.core.match import LEAVE
from game.scenes.play.computer import draw_activity, warming_text
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.buttons import Button, draw_buttons
from game.scenes.wording import ENDINGS
from game.table.table import Request
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import Point, Stack, around, columns, inset
from game.ui.speech import draw_speech

_RESULT_HEIGHT, _SPEECH_HEIGHT = 436, 54
_LEAST_FOR_SPEECH = 98
"""A lower card has no room for a rival's line."""


def seats_in_order(scene: GameScene[Any]) -> tuple[int, int]:
    """This screen's own player first."""
    return (1, 0) if scene.snapshot.mine == (1,) else (0, 1)


def player_height(scene: GameScene[Any], seat: int) -> float:
    return 112 if scene.faces.can_speak(seat) else 84


def draw_player(
    ui: Ui, rect: FRect, scene: GameScene[Any], seat: int, about: str, badge: Callable[[Point, float], None]
) -> None:
    """`about` is said of a player who is not to move. `badge` draws their side, at a centre and a width."""
    snapshot = scene.snapshot
    active = seat in snapshot.to_act
    ui.card(rect, ui.ease(f"turn {seat}", active, 0.2))
    row = Stack(inset(rect, 14, 0))
    face = around(row.left(76, 16).center, min(76, rect.height - 22))
    scene.faces.draw(ui, seat, face.center, face.width)
    badge((face.right - 6, face.bottom - 9), min(26, face.width / 2))
    is_mute = scene.stalled or scene.compiled_share is not None or rect.height < _LEAST_FOR_SPEECH
    speech = "" if is_mute else scene.faces.line(seat)
    if speech:
        draw_speech(ui, row.bottom(64).inflate(0, -14).move(0, -3), speech)
    scene.draw_clock(ui, row, seat, 32 if speech else 42)
    lines = Stack(around(row.rest.move(0, 5 if speech else 0).center, row.rest.width, 26 if speech else 48))
    if any(snapshot.series):
        ui.text(
            str(snapshot.series[seat]),
            lines.right(36, 6).move(-6, 0),
            theme.HEADING.tinted(theme.QUIET),
            "right",
        )
    name = ui.text(scene.player_name(seat), lines.rest if speech else lines.top(26), theme.SUBHEADING)
    if speech:
        lines.left(name.width, 10)
    if any(away.seat == seat for away in snapshot.away):
        status = _("Connection lost")
    elif not active:
        status = about
    elif seat in snapshot.mine:
        status = _("Your move")
    elif scene.compiled_share is not None:
        status = warming_text(scene.compiled_share)
        draw_activity(ui, inset(rect, 10, 3), scene.compiled_share)
    else:
        status = _("Could not move") if scene.stalled else _("Thinking…")
    ui.text(status, lines.rest, theme.NOTE.sized(14).tinted(theme.ACCENT if active else theme.QUIET))


def _headline(scene: GameScene[Any], winner: int | None) -> tuple[str, theme.Colour]:
    if winner is None:
        return _("A draw"), theme.TEXT
    if len(scene.snapshot.mine) != 1:
        return _("Victory: {name}").format(name=scene.player_name(winner)), theme.ACCENT
    return (_("You win!"), theme.ACCENT) if winner in scene.snapshot.mine else (_("You lose"), theme.TEXT)


def draw_result(ui: Ui, room: FRect, scene: GameScene[Any], detail: str) -> None:
    """`detail` says how the game ended, when it ended by its own rules."""
    outcome = scene.snapshot.outcome
    assert outcome is not None
    first, second = seats_in_order(scene)
    speech = scene.faces.line(second)
    height = _RESULT_HEIGHT + _SPEECH_HEIGHT * bool(speech)
    is_low = room.height < height
    card = widgets.result_card(ui, around(room.center, room.width, height - 46 * is_low), rise=30)
    rows = Stack(inset(card, theme.PADDING, 12 if is_low else 28))
    headline, colour = _headline(scene, outcome.winner)
    size = 40 if len(scene.snapshot.mine) == 1 else 26  # One with a name in it may take two lines.
    ui.text(headline, rows.top(58), theme.DISPLAY.sized(size).tinted(colour), "centre")
    if outcome.reason == LEAVE and outcome.winner not in scene.snapshot.mine:
        detail = _("By forfeit")
    elif outcome.reason in ENDINGS:
        detail = _(ENDINGS[outcome.reason])
    ui.text(detail, rows.top(28, 14), theme.NOTE.sized(17), "centre")

    left, middle, right = columns(rows.top(92, 6), 3, 4)
    for seat, place in ((first, Stack(left)), (second, Stack(right))):
        ui.text(scene.player_name(seat), place.bottom(22), theme.STRONG.tinted(theme.QUIET), "centre")
        scene.faces.draw(ui, seat, place.rest.center, 66)
    series = scene.snapshot.series
    ui.text(f"{series[first]} : {series[second]}", Stack(middle).top(70), theme.DISPLAY.sized(40), "centre")
    if draws := scene.snapshot.draws:
        text = ngettext("{count} draw", "{count} draws", draws).format(count=draws)
        ui.text(text, Stack(middle).bottom(22), theme.NOTE.sized(14), "centre")
    if speech:
        draw_speech(ui, rows.top(_SPEECH_HEIGHT - 4).move(0, 3), speech, "up")

    _draw_next_steps(ui, rows, scene)


def _draw_next_steps(ui: Ui, rows: Stack, scene: GameScene[Any]) -> None:
    first, *others = _next_steps(scene)
    home = rows.bottom(36, 14).move(0, 6)
    row = rows.bottom(44, 12)
    first.as_main().draw(ui, rows.bottom(54))
    draw_buttons(ui, row, others)
    if scene.kind.can_review and (record := scene.record()):
        replay, home = columns(home, 2, 10)
        widgets.button(ui, "replay", replay, _("Replay"), partial(scene.kind.replay, record), "bare", "play")
    widgets.button(ui, "home", home, _("Home"), scene.go_home, "bare", "home")


def _next_steps(scene: GameScene[Any]) -> list[Button]:
    """The likeliest first."""
    snapshot, local, kind = scene.snapshot, scene.local, scene.kind
    steps = []
    if not scene.leave_room or Request.REMATCH in snapshot.allowed or (snapshot.offer and snapshot.mine):
        steps.append(Button("rematch", _("Rematch"), scene.rematch))
    if record := scene.record():
        look_back, label = (kind.review, kind.review_title) if kind.can_review else (kind.replay, _("Replay"))
        steps.append(Button("review", label, partial(look_back, record)))
    if scene.leave_room:
        steps.append(Button("lobby", _(scene.way_out), scene.leave_room))
    elif local and local.next_level and snapshot.outcome and snapshot.outcome.winner in snapshot.mine:
        steps.append(Button("next level", _("Next rival"), partial(local.rematch, local.next_level)))
    else:
        steps.append(Button("new", _("New game"), scene.new_game))
    return steps
