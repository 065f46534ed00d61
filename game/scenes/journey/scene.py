"""The Journey's notebook: a page of stages, and the card of the one that is chosen."""

from collections.abc import Hashable
from functools import partial

from pygame import FRect

from game.ai.cast import Mood
from game.challenges.attempt import Attempt
from game.challenges.challenge import Challenge
from game.challenges.journey import PAGES, PREFIX, STAGES, Journey, number_of, page_of
from game.challenges.journey.stages import Page
from game.challenges.table import unfinished_try
from game.progress.events import MOST_STARS
from game.rules.sea_battle import SeaBattleView
from game.scenes.challenges.cards import draw_limits
from game.scenes.challenges.emblem import draw_emblem
from game.scenes.challenges.play import play
from game.scenes.challenges.wording import goal_text
from game.scenes.games.sea_battle.field import draw_field
from game.scenes.journey.sheet import FIGURE, INK, MARGIN, PAPER, PENCIL, RULING, Sheet, draw_sheet
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.wording import joined
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _, ngettext
from game.ui.keys import Key
from game.ui.layout import Point, Stack, around, inset
from game.ui.motion import clamp
from game.ui.portraits import Blink, draw_portrait
from game.ui.regions import Region
from game.ui.stars import draw_star, draw_stars

_STEPS = {"left": -1, "down": -1, "right": 1, "up": 1}
_TURNS = {"page_up": -1, "page_down": 1}
_STAGE, _RIVAL = 70, 132
_SPEECH = theme.STRONG.sized(14.5).tinted(FIGURE)


class JourneyScene(Scene):
    least_height = 0
    track = "open-road"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell = shell
        self._blink = Blink(shell.ui)
        self.chosen = self.journey.next or STAGES[-1]
        self._stars_before: int | None = None
        """At the chosen stage, while it is being played."""

    @property
    def journey(self) -> Journey:
        return Journey(self.shell.progress.all_stars(PREFIX))

    @property
    def shown_page(self) -> Hashable:
        return page_of(self.chosen).number

    @property
    def title(self) -> str:
        return _("The Journey")

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Arrows"), _("Choose a stage")),
            ("Page Up, Page Down", _("Turn the page")),
            (_("Enter, Space"), _("Play")),
        ]

    def update(self, dt: float) -> None:
        self._blink.update()

    def play(self, stage: Challenge, anchor: FRect | None = None) -> None:
        journey, self.chosen = self.journey, stage
        if not journey.is_open(stage):
            self.shell.refuse(_why_shut(journey, stage), anchor)
            return
        self._stars_before = journey.stars(stage)
        play(self.shell, stage, partial(_stage_name, stage), N_("Map"), partial(self._onward, stage))

    def _onward(self, stage: Challenge) -> widgets.Action | None:
        """A new page is shown before any of it is played."""
        following = self.journey.after(stage)
        if following and page_of(following) is not page_of(stage):
            return partial(self._show, following)
        return partial(self.play, following) if following else None

    def _show(self, stage: Challenge) -> None:
        self.shell.return_to(self)
        self._stars_before = None
        self._choose(stage)

    def _choose(self, stage: Challenge) -> None:
        self.shell.ui.audio.play("select" if page_of(stage) is page_of(self.chosen) else "turn")
        self.shell.notices.clear_bubble()
        self.chosen = stage

    def _turn_to(self, page: Page) -> None:
        journey = self.journey
        self._choose(next((stage for stage in page.stages if not journey.stars(stage)), page.stages[0]))

    def key(self, key: Key) -> bool:
        if key.chord in _TURNS:
            index = page_of(self.chosen).number - 1 + _TURNS[key.chord]
            self._turn_to(PAGES[int(clamp(index, 0, len(PAGES) - 1))])
        return key.chord in _TURNS

    def _page_key(self, key: Key) -> bool:
        if key.chord in _STEPS:
            self._choose(
                STAGES[int(clamp(number_of(self.chosen) - 1 + _STEPS[key.chord], 0, len(STAGES) - 1))]
            )
        elif key.activates:
            self.play(self.chosen)
        return key.chord in _STEPS or key.activates

    def draw(self, ui: Ui, area: FRect) -> None:
        journey = self.journey
        if self._stars_before == 0 and journey.stars(self.chosen):
            self.chosen = journey.after(self.chosen) or self.chosen
        self._stars_before, self.game = None, self.chosen.game
        room = inset(area, 40 if area.width >= 1200 else 20, 24 if area.height > 600 else 12)
        row = Stack(around(room.center, min(room.width, max(1000, room.height * 1.3 + 340)), room.height))
        self._draw_card(ui, row.right(318, 22), journey)
        sheet = Sheet(page_of(self.chosen), row.rest)
        ui.add(Region("page", sheet.rect, keys=self._page_key, default=True))
        draw_sheet(ui, sheet, journey)
        self._draw_heading(ui, sheet, journey)
        for page in PAGES:
            self._draw_tab(
                ui, FRect(sheet.rect.x, sheet.rect.y - 20 + 62 * page.number, 52, 52), page, journey
            )
        for stage, spot in zip(sheet.page.stages, sheet.spots, strict=True):
            self._draw_stage(ui, sheet, stage, spot, journey)
        self._draw_traveller(ui, sheet, journey)

    def _draw_heading(self, ui: Ui, sheet: Sheet, journey: Journey) -> None:
        page, top = sheet.page, 22 if sheet.scale > 0.7 else 2
        rows = Stack(FRect(sheet.rect.x + MARGIN + 24, sheet.rect.y + top, max(430, 430 * sheet.scale), 80))
        ui.text(_(page.title), rows.top(48), theme.DISPLAY.sized(38).tinted(INK))
        line, style = Stack(rows.top(26)), theme.BODY.tinted(theme.mix(PENCIL, FIGURE, 0.4))
        number = _("Page {number} of {count}").format(number=page.number, count=len(PAGES))
        line.left(ui.text(number, line.rest, style).width, 18)
        draw_star(ui, line.left(20, 6).center, 20)
        ui.text(f"{sum(map(journey.stars, page.stages))} / {MOST_STARS * len(page.stages)}", line.rest, style)

    def _draw_tab(self, ui: Ui, rect: FRect, page: Page, journey: Journey) -> None:
        key, is_shut = f"page {page.number}", journey.lacking(page) > 0
        ui.add(Region(key, rect, click=partial(self._turn_to, page), focusable=False))
        rest = theme.mix(
            PAPER, PENCIL if is_shut else RULING, (0.12 if is_shut else 0.45) + 0.2 * ui.glow(key)
        )
        ui.box(rect, theme.mix(rest, theme.ACCENT, ui.ease(key, page is page_of(self.chosen))), 10)
        ink = theme.ON_ACCENT if page is page_of(self.chosen) else FIGURE
        ui.text(str(page.number), rect, theme.SUBHEADING.sized(21).tinted(ink), "centre")
        if is_shut:
            ui.icon("lock", (rect.right - 10, rect.bottom - 11), PENCIL, 13)

    def _draw_stage(self, ui: Ui, sheet: Sheet, stage: Challenge, spot: Point, journey: Journey) -> None:
        key, is_match, is_open = stage.key, stage is sheet.page.stages[-1], journey.is_open(stage)
        size, stars = (_RIVAL if is_match else _STAGE) * sheet.scale, journey.stars(stage)
        rect = around(spot, size)
        click = partial(self.play, stage, rect) if stage is self.chosen else partial(self._choose, stage)
        ui.add(Region(key, rect, click=click, focusable=False))
        size += 2 * round(3 * ui.glow(key))
        lit = ui.ease(key, stage is self.chosen, 0.2)
        ui.sprite("sprites/glow", around(spot, rect.width + 76), lit, colour=theme.ACCENT)
        ui.disc(spot, size + 14, theme.ACCENT, lit)
        if is_match:
            mood = Mood.WORRIED if stars else Mood.PLEASED if stage is self.chosen else Mood.CALM
            draw_portrait(ui, sheet.page.rival, spot, size, mood, eyes_shut=self._blink.shut)
            _draw_speech(ui, sheet, rect, _(sheet.page.farewell if stars else sheet.page.greeting))
        else:
            ui.disc(spot, size, theme.WHITE)
            ui.ring(spot, size, INK if is_open else theme.mix(PAPER, PENCIL, 0.7), 2.6, 1 - lit)
            draw_emblem(ui, stage.game, spot, size * 0.72, 1 if is_open else 0.35)
        if stars:
            place = (spot[0], rect.bottom + 14 if is_match else rect.top - 17)
            draw_stars(ui, place, 23 * max(0.85, sheet.scale), stars, theme.mix(PAPER, PENCIL, 0.4))
        elif not is_open:
            corner = (spot[0] + size * 0.36, spot[1] + size * 0.36)
            ui.disc(corner, 22, PENCIL)
            ui.icon("lock", corner, PAPER, 13)
        if ui.hovered(key) and stage is not self.chosen:
            ui.tip = (_(stage.title), rect)

    def _draw_traveller(self, ui: Ui, sheet: Sheet, journey: Journey) -> None:
        """The player's portrait waits at the next stage."""
        if (stage := journey.next) and stage in sheet.page.stages:
            index = sheet.page.stages.index(stage)
            x, y = sheet.spots[index]
            dx, dy = (-100, 10) if stage is sheet.page.stages[-1] else (0, -62)
            spot = (x + dx * sheet.scale, y + dy * sheet.scale)
            draw_portrait(ui, self.shell.progress.player.portrait, spot, 46 * sheet.scale)

    def _draw_card(self, ui: Ui, card: FRect, journey: Journey) -> None:
        ui.card(card)
        stage, rows = self.chosen, Stack(inset(card, 24, 20 if card.height > 500 else 14))
        kind, is_open = self.shell.games[stage.game], journey.is_open(stage)
        widgets.caption(ui, joined(_stage_name(stage), kind.title), rows.top(22))
        ui.paragraph(_(stage.title), rows, theme.HEADING, gap=8)
        begun = ui.remember(f"begun {stage.key}", partial(unfinished_try, self.shell.store.library, stage))
        button, label = rows.bottom(50, 16), _("Continue") if begun else _("Play")
        action = partial(self.play, stage, button)
        widgets.button(ui, "play", button, label, action, "accent", "" if is_open else "lock", is_open)
        draw_limits(ui, rows.bottom(102, 2), stage, journey.stars(stage))
        ui.text(goal_text(stage), rows.bottom(34), theme.STRONG)
        idea = max(66, ui.paragraph_height(_(stage.idea), rows.rest.width))
        if (side := min(rows.rest.width, rows.rest.height - idea - 16)) >= 90:
            picture = around(rows.top(side, 14).center, side)
            ui.still(("stage", stage.key), picture, partial(self._draw_start, ui), margin=12)
        ui.paragraph(_(stage.idea), rows)

    def _draw_start(self, ui: Ui, rect: FRect) -> None:
        stage = self.chosen
        view = Attempt(stage, stage.record()).view(stage.seat)
        if isinstance(view, SeaBattleView):
            draw_field(ui, rect, view.options, view.fields[1 - stage.seat], None, 0)
        else:
            self.shell.games[stage.game].draw_position(ui, rect, view)


def _stage_name(stage: Challenge) -> str:
    return _("Stage {number}").format(number=number_of(stage))


def _why_shut(journey: Journey, stage: Challenge) -> str:
    if lacking := journey.lacking(page_of(stage)):
        return ngettext(
            "Finish {n} more stage of the page before.", "Finish {n} more stages of the page before.", lacking
        )
    return _("Finish some of the stages before it.")


def _draw_speech(ui: Ui, sheet: Sheet, speaker: FRect, text: str) -> None:
    width, height = ui.text_width(text, _SPEECH), 34
    if width > sheet.rect.width * 0.4:  # Or it would reach the heading.
        width, height = ui.least_width(text, _SPEECH), 48
    bubble = around((speaker.centerx, speaker.top - 15 - height / 2), width + 28, height)
    bubble.clamp_ip(inset(sheet.rect, 12))
    ui.box(bubble, theme.WHITE, 14, INK, 2)
    ui.stroke([(speaker.centerx + 26, bubble.bottom), (speaker.centerx + 20, bubble.bottom + 11)], INK, 2)
    ui.text(text, inset(bubble, 12, 0), _SPEECH, "centre")
