"""The cards beside the world: the score, the agents, the ball, a first-time player's prompt, the result."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from pygame import FRect

from game.rules.lines_together import TogetherOptions, TogetherView
from game.scenes.games.lines import art as balls
from game.scenes.games.lines.scores import draw_top_ten, draw_whole_table
from game.scenes.games.lines_together import art, wording
from game.scenes.shell.buttons import Button, draw_buttons
from game.scenes.shell.dialogs import Dialog
from game.scenes.shell.stack import SceneStack
from game.scenes.wording import shown_name
from game.storage.library import Score
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, number
from game.ui.layout import Stack, around, inset

Tool = tuple[str, str, str, widgets.Action]
"""An icon button's key, icon, tip and action."""


def draw_score(ui: Ui, card: FRect, view: TogetherView) -> None:
    score = round(ui.ease("score", view.score, 0.6))
    ui.card(card, highlight=float(score < view.score))
    row = Stack(inset(card, 24, 14))
    size = min(38, (row.rest.width - 164) / 3 - 6)
    for colour in reversed(view.next_colours):
        balls.draw_resting_ball(ui, row.right(size, 8).center, size, colour)
    widgets.caption(ui, _("Team score"), row.top(22))
    ui.text(number(score), row.rest, theme.DISPLAY.sized(min(46, row.rest.height)))


def agents_height(count: int, roomy: bool) -> float:
    return 58 + count * (34 if roomy and count <= 4 else 25 if roomy or count <= 4 else 21)


def draw_agents(
    ui: Ui,
    card: FRect,
    view: TogetherView,
    own: int | None,
    away: Collection[int],
    tools: Sequence[Tool],
    follow: Callable[[int], None] | None,
) -> None:
    ui.card(card)
    rows = Stack(inset(card, 24, 10))
    head = Stack(rows.top(34, 2))
    head.right(-10)
    for (key, icon, tip, action), place in zip(
        tools, [head.right(34, 2) for _tool in tools][::-1], strict=True
    ):
        widgets.button(ui, key, place, "", action, "bare", icon, tip=tip)
    widgets.caption(ui, _("Agents"), head.rest)
    height = (rows.rest.height - 2) / max(1, len(view.agents))
    for agent in view.agents:
        row = Stack(rows.top(height))
        if follow and agent.present and agent.life != "out":
            key, chosen = f"follow {agent.seat}", agent.seat == view.eye
            widgets.list_row(ui, key, row.rest.inflate(20, 0), partial(follow, agent.seat), chosen)
        colour = art.TEAM[agent.seat] if agent.present else theme.DISABLED
        flat = agent.present and agent.life != "alive"
        art.draw_agent(ui, row.left(28, 12).center, min(28, height - 4), colour, flat=flat)
        state, troubled = wording.agent_state(agent, agent.seat in away), flat or agent.seat in away
        style = theme.NOTE.tinted(theme.BAD if troubled else theme.QUIET)
        ui.text(state, row.right(ui.text_width(state, style), 10), style, "right")
        style = theme.STRONG.sized(17 if height > 30 else 15).tinted(
            theme.TEXT if agent.present else theme.QUIET
        )
        name = shown_name(agent.name) or wording.agent_name(agent)
        mine = agent.seat == own and len(view.agents) > 1
        ui.text(_("{name} (you)").format(name=name) if mine else name, row.rest, style)


def draw_news(ui: Ui, card: FRect, view: TogetherView) -> None:
    """What the ball is doing, under the crush or the line that must not be missed."""
    ui.card(card)
    row = Stack(inset(card, 22, 8))
    badge = row.left(28, 12).center
    if not view.news:
        ui.ring(badge, 24, theme.OUTLINE, 2)
        ui.text(_("No ball is picked"), row.rest, theme.NOTE)
        return
    last = view.news[-1]
    balls.draw_ball(ui, badge, 27, last.colour, 1 if view.ball_of(last.seat) else 0.55)
    notable = [news for news in view.news[-3:-1] if news.kind == "crushed" or news.points]
    if last.kind == "crushed":
        notable = [news for news in view.news if news.kind == "called"]
    shown = [*notable[-1:], last]
    style = theme.BODY.sized(15)
    if any(ui.text_width(wording.news_text(news, view), style) > row.rest.width for news in shown):
        shown = shown[:1]  # The weightier one takes both lines.
    lines = Stack(around(row.rest.center, row.rest.width, 44))
    for news in shown:
        colour = (
            theme.GOOD if news.points else theme.BAD if news.kind in ("crushed", "blocked") else theme.TEXT
        )
        ui.text(wording.news_text(news, view), lines.top(44 / len(shown)), style.tinted(colour))


def prompt_height(ui: Ui, text: str, width: float) -> float:
    return 44 + ui.paragraph_height(text, width - 44, theme.BODY.sized(15))


def draw_prompt(ui: Ui, card: FRect, caption: str, text: str, dismiss: widgets.Action) -> None:
    ui.card(card, highlight=1)
    rows = Stack(inset(card, 22, 10))
    head = Stack(rows.top(24))
    corner = around(head.right(16, 8).center, 30)
    ui.text(caption.upper(), head.rest, theme.CAPTION.tinted(theme.ACCENT))
    ui.paragraph(text, rows, theme.BODY.sized(15))
    widgets.button(ui, "skip", corner, "", dismiss, "bare", "close", tip=_("Skip the tips"))


def draw_banner(ui: Ui, board: FRect, text: str, colour: theme.Colour, low: bool) -> None:
    style = theme.STRONG.sized(15)
    width = min(board.width - 40, ui.text_width(text, style) + 40)
    pill = around((board.centerx, board.bottom - 40 if low else board.top + 40), width, 38)
    ui.box(pill, theme.WELL, 19, colour, 2)
    ui.text(text, inset(pill, 16, 0), style, "centre")


def draw_result(
    ui: Ui,
    panel: FRect,
    view: TogetherView,
    reason: str,
    scores: Sequence[Score],
    marked: str | None,
    buttons: Sequence[Button],
    home: widgets.Action,
) -> None:
    """The last button is the one that Enter presses."""
    rows = Stack(inset(widgets.result_card(ui, panel), 22, 20 if panel.height > 560 else 12))
    ui.text(_(wording.ENDINGS[reason]), rows.top(26), theme.SUBHEADING, "centre")
    ui.text(number(view.score), rows.top(64), theme.DISPLAY.sized(54).tinted(theme.ACCENT), "centre")
    home_place = rows.bottom(32, 10).move(0, 6)
    row = rows.bottom(48, 10)
    widgets.caption(
        ui, _("Teams’ top ten"), inset(rows.top(26, 6), 10, 0), wording.options_text(view.options)
    )
    draw_top_ten(ui, rows.rest, scores, marked)
    draw_buttons(ui, row, [*buttons[:-1], buttons[-1].as_main()])
    widgets.button(ui, "home", home_place, _("Home"), home, "bare", "home")


class TopTenDialog(Dialog):
    width = 620

    def __init__(
        self, stack: SceneStack, options: TogetherOptions, scores: Callable[[], Sequence[Score]]
    ) -> None:
        super().__init__(stack)
        self._options, self._scores = options, scores

    @property
    def title(self) -> str:
        return _("Teams’ top ten")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        if text := wording.options_text(self._options):
            widgets.caption(ui, text, body.top(20, 8))
        draw_whole_table(ui, body, self._scores())
