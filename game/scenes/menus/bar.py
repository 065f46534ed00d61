"""The menu bar and its menus."""

from functools import partial

from pygame import FRect

from game.scenes.exchange import studying
from game.scenes.menus import commands
from game.scenes.menus.pop_up import Entry, Item, PopUp, Volume
from game.scenes.shell.shell import Hosting, Shell
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.keys import Key
from game.ui.layout import Stack, around, inset
from game.ui.music import TRACKS
from game.ui.regions import Region

_STYLE = theme.BODY.sized(15)


def _game_menu(shell: Shell) -> list[Entry]:
    can_save = bool(shell.scene.share or shell.scene.record())
    study = [Item(_("Study this position"), studying.study, "Ctrl+T")] * studying.can_study(shell)
    return [
        Item(_("New game"), commands.new_game, "Ctrl+N"),
        Item(_("Save…"), commands.save, "Ctrl+S", enabled=can_save),
        Item(_("Export…"), commands.export_game, "Ctrl+E", enabled=can_save),
        Item(_("Open…"), commands.choose_file, "Ctrl+O"),
        Item(_("Paste a game"), commands.paste, "Ctrl+V"),
        *study,
        *[Item(_("Change the rule…"), commands.change_rule)] * commands.can_change_rule(shell),
        None,
        Item(_("Settings"), commands.settings),
        None,
        Item(_("Home"), commands.home, "Esc", enabled=len(shell.scenes) > 1),
        Item(_("Exit"), commands.exit_game, "Ctrl+Q"),
    ]


def _play_track(track: str, shell: Shell) -> None:
    shell.change(track=track, music_on=True)


def _music_menu(shell: Shell) -> list[Entry]:
    chosen = shell.settings.track if shell.settings.track in TRACKS else ""
    return [
        Item(_("Play music"), commands.toggle_music, "M", checked=shell.settings.music_on),
        None,
        *(
            Item(_(name), partial(_play_track, key), checked=key == chosen)
            for key, name in {"": N_("Follow the game"), **TRACKS}.items()
        ),
        None,
        Volume(_("Music volume"), "music_volume"),
        Volume(_("Effects volume"), "effects_volume"),
    ]


def _help_menu(shell: Shell) -> list[Entry]:
    return [
        Item(_("How to play"), commands.rules, "F1"),
        Item(_("Keys"), commands.keys),
        None,
        Item(_("About Quadrille"), commands.about),
    ]


_MENUS = ((N_("Game"), _game_menu), (N_("Music"), _music_menu), (N_("Help"), _help_menu))


def _title_rects(ui: Ui) -> list[FRect]:
    row = Stack(FRect(48, 5, 600, theme.BAR_HEIGHT - 10))
    return [row.left(ui.text_width(_(title), _STYLE) + 26, 4) for title, _entries in _MENUS]


def draw_bar(ui: Ui, shell: Shell) -> None:
    bar = FRect(0, 0, ui.bounds.width, theme.BAR_HEIGHT)
    ui.box(bar.inflate(16, 8).move(0, -4), theme.BAR, 0)  # Of its edge, if it has one, only the foot shows.
    logo = around((27, bar.centery), 38, 34)
    ui.add(Region("logo", logo, click=partial(commands.home, shell), focusable=False))
    ui.box(logo, theme.CONTROL, 9, opacity=ui.glow("logo"))
    ui.sprite("sprites/logo", around(logo.center, 22))
    titles = _title_rects(ui)
    for index, rect in enumerate(titles):
        key = f"menu {index}"
        ui.add(Region(key, rect, click=partial(open_menu, shell, index)))
        ui.box(rect, theme.CONTROL, 9, opacity=ui.glow(key))
        ui.text(_(_MENUS[index][0]), rect, _STYLE, "centre")
        ui.focus_ring(key, inset(rect, 2), 7)
    speaker, on = around((bar.right - 30, bar.centery), 42, 34), not shell.settings.muted
    ui.add(Region("speaker", speaker, click=partial(commands.toggle_sound, shell)))
    ui.box(speaker, theme.CONTROL, 9, opacity=ui.glow("speaker"))
    ui.icon("sound-on" if on else "sound-off", speaker.center, theme.TEXT if on else theme.QUIET, 26)
    ui.focus_ring("speaker", inset(speaker, 2), 7)
    if ui.hovered("speaker") or ui.focused("speaker"):
        ui.tip = (_("Turn all sound off") if on else _("Turn the sound on"), speaker)
    free = Stack(FRect(titles[-1].right + 12, 0, speaker.left - titles[-1].right - 20, bar.height))
    if len(shell.scenes) > 1:
        width = ui.text_width(_("Home"), theme.STRONG) + 54
        place = around(free.right(width, 8).center, width, 34)
        widgets.button(ui, "bar home", place, _("Home"), partial(commands.home, shell), "bare", "home")
    if shell.hosting and shell.hosting.in_background:
        _draw_hosting(ui, free, shell.hosting)
    middle = inset(bar, titles[-1].right + 12, 0).clip(free.rest)
    if warning := shell.session and shell.session.warning:
        ui.text(warning, middle, theme.STRONG.tinted(theme.BAD), "centre")
    elif _title_names_game(shell) and commands.can_change_rule(shell):
        _draw_rule_button(ui, shell, middle)
    else:
        ui.text(shell.scene.title, middle, theme.NOTE, "centre")


def _draw_hosting(ui: Ui, row: Stack, hosting: Hosting) -> None:
    """The way back to the player's own lobby, and the way to stop."""
    label = _("Your server") + (f" · {hosting.guests}" if hosting.guests else "")
    width = ui.text_width(label, _STYLE) + 42
    stop = around(row.right(32, 2).center, 32)
    pill = around(row.right(width, 8).center, width, 32)
    ui.add(Region("bar lobby", pill, click=hosting.open_lobby))
    ui.box(pill, theme.mix(theme.CONTROL, theme.SELECTED, ui.glow("bar lobby")), 16)
    inside = Stack(inset(pill, 12, 0))
    ui.disc(inside.left(10, 7).center, 10, theme.GOOD)
    ui.text(label, inside.rest, _STYLE)
    ui.focus_ring("bar lobby", inset(pill, 2), 14)
    if ui.hovered("bar lobby") or ui.focused("bar lobby"):
        ui.tip = (_("Back to the lobby"), pill)
    widgets.button(ui, "bar stop", stop, "", hosting.stop, "bare", "close", tip=_("Stop hosting"))


def _title_names_game(shell: Shell) -> bool:
    """Asked first, as it is cheap: Your games would load its chosen game in every frame."""
    return shell.games[commands.current_game(shell)].title in shell.scene.title


def _draw_rule_button(ui: Ui, shell: Shell, room: FRect) -> None:
    """The title names the rule, so that is where a player looks to change it."""
    width = min(ui.text_width(shell.scene.title, theme.NOTE), room.width)
    place = around(room.center, width + 48, 34).move(12, 0)
    ui.add(Region("title rule", place, click=partial(commands.change_rule, shell)))
    ui.box(place, theme.CONTROL, 9, opacity=ui.glow("title rule"))
    ui.text(shell.scene.title, room, theme.NOTE, "centre")
    ui.icon("down", (place.right - 19, place.centery), theme.ACCENT, 16)
    ui.focus_ring("title rule", inset(place, 2), 7)
    if ui.hovered("title rule") or ui.focused("title rule"):
        ui.tip = (_("Change the rule"), place)


def open_menu(shell: Shell, index: int = 0) -> None:
    shell.overlays.append(Menu(shell, index))


class Menu(PopUp):
    def __init__(self, shell: Shell, index: int) -> None:
        super().__init__(shell)
        self._index = index

    def key(self, key: Key) -> bool:
        if key.chord in ("left", "right"):
            self._switch((self._index + (1 if key.name == "right" else -1)) % len(_MENUS))
        elif key.chord == "f10":
            self.close()
        elif key.chord in commands.SHORTCUTS:
            self.close()
            commands.SHORTCUTS[key.chord](self.shell)
        else:
            return False
        return True

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        titles = _title_rects(ui)
        for index, rect in enumerate(titles):
            action = self.close if index == self._index else partial(self._switch, index)
            ui.add(Region(f"menu {index}", rect, click=action, focusable=False))
            if ui.hovered(f"menu {index}") and index != self._index:
                self._switch(index)
        title, make_entries = _MENUS[self._index]
        ui.box(titles[self._index], theme.SELECTED, 9)
        ui.text(_(title), titles[self._index], _STYLE, "centre")
        self.draw_panel(
            ui, str(self._index), make_entries(self.shell), (titles[self._index].x, theme.BAR_HEIGHT)
        )

    def _switch(self, index: int) -> None:
        self._index = index
        self.shell.ui.unsettled = True
