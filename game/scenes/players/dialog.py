"""Choosing who plays; adding, changing and removing a player."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.core.errors import Refusal
from game.net.text import NAME_LENGTH
from game.scenes.players.wording import name_of
from game.scenes.shell.dialogs import Answer, Confirm, Dialog
from game.scenes.shell.shell import Shell
from game.storage.ledger import Profile
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _, number
from game.ui.layout import Stack, columns, inset
from game.ui.portraits import PLAYER_PORTRAITS, draw_portrait
from game.ui.regions import Region
from game.ui.stars import draw_star
from game.ui.text_field import TextField

_REFUSALS = {
    "no_name": N_("Type a name first."),
    "name_in_use": N_("Another player has this name."),
}
_PORTRAITS_ACROSS = 5


class PlayersDialog(Dialog):
    def __init__(self, shell: Shell, open_medals: Callable[[], None]) -> None:
        super().__init__(shell)
        self._shell, self._players, self._open_medals = shell, shell.store.players, open_medals
        self._showing_removed = False
        shell.store.library.ledger.refresh()

    @property
    def title(self) -> str:
        return _("Who is playing?")

    def answers(self) -> list[Answer]:
        add = partial(self._edit, None)
        return [Answer(_("Medals"), self._open_medals), Answer(_("Add a player"), add, "accent")]

    def draw_body(self, ui: Ui, body: Stack) -> None:
        for index, player in enumerate(self._players.present):
            row = Stack(body.top(64, 6))
            corner, edit = inset(row.right(48, 6), 0, 8), partial(self._edit, player)
            self._draw_player(ui, f"player {index}", row.rest, player)
            widgets.button(
                ui, f"edit {index}", corner, "", edit, "bare", "pencil", tip=_("Name and portrait")
            )
        if not self._players.removed:
            return
        label, icon = _("Removed players"), "up" if self._showing_removed else "down"
        widgets.button(ui, "removed", body.top(36, 4), label, self._toggle_removed, "bare", icon)
        for index, player in enumerate(self._players.removed if self._showing_removed else ()):
            row = Stack(inset(body.top(40, 8), 8, 0))
            restore = partial(self._restore, player)
            widgets.button(ui, f"restore {index}", row.right(160, 12), _("Bring back"), restore)
            draw_portrait(ui, player.portrait, row.left(48, 14).center, 36, opacity=0.6)
            ui.text(name_of(player), row.rest, theme.STRONG.tinted(theme.QUIET))

    def _draw_player(self, ui: Ui, key: str, rect: FRect, player: Profile) -> None:
        playing = player == self._players.current
        widgets.list_row(ui, key, rect, partial(self._choose, player.id), playing, default=playing)
        row = Stack(inset(rect, 8))
        draw_portrait(ui, player.portrait, row.left(48, 14).center, 48)
        tick = row.right(32, 6)
        if playing:
            ui.icon("check", tick.center, theme.GOOD)
        stars = number(sum(self._shell.progress.all_stars(player=player.id).values()))
        ui.text(stars, row.right(max(32, ui.text_width(stars, theme.STRONG)), 6), theme.STRONG)
        draw_star(ui, row.right(20, 12).center, 20)
        ui.text(name_of(player), row.rest, theme.SUBHEADING)

    def _choose(self, player: str) -> None:
        self._players.switch(player)
        self._shell.ui.audio.play("join")
        self._shell.go_home()

    def _edit(self, player: Profile | None) -> None:
        done = self._choose if player is None else self._changed
        self._shell.open(EditDialog(self._shell, player, done))

    def _changed(self, player: str) -> None:
        """Removing the present player has switched to another, whose Home it must be."""
        if any(removed.id == player for removed in self._players.removed):
            self._shell.go_home()
            self._showing_removed = True
            self._shell.open(self)

    def _toggle_removed(self) -> None:
        self._showing_removed = not self._showing_removed

    def _restore(self, player: Profile) -> None:
        self._players.restore(player.id)
        self._shell.ui.audio.play("undo")


class EditDialog(Dialog):
    def __init__(self, shell: Shell, player: Profile | None, done: Callable[[str], None]) -> None:
        """Without a player it adds one. `done` gets the id."""
        super().__init__(shell)
        self._players, self._player, self._done = shell.store.players, player, done
        taken = {other.portrait or PLAYER_PORTRAITS[0] for other in self._players.present}
        fresh = next((portrait for portrait in PLAYER_PORTRAITS if portrait not in taken), "")
        self._portrait = (player.portrait if player else fresh) or PLAYER_PORTRAITS[0]
        self._name = TextField("", NAME_LENGTH, on_enter=self._save)
        self._name.set(player.name if player else "", selected=True)
        self._field = FRect()

    @property
    def title(self) -> str:
        return _("Name and portrait") if self._player else _("New player")

    def answers(self) -> list[Answer]:
        removable = self._player and len(self._players.present) > 1
        first = Answer(_("Remove"), self._ask_to_remove) if removable else Answer(_("Cancel"), self.close)
        return [first, Answer(_("Done"), self._save, "accent")]

    def draw_body(self, ui: Ui, body: Stack) -> None:
        self._field = body.top(theme.CONTROL_HEIGHT + 4, 18)
        self._name.draw(ui, "name", self._field, _("Your name"), default=True, asks=True)
        for start in range(0, len(PLAYER_PORTRAITS), _PORTRAITS_ACROSS):
            places = columns(body.top(84, 10), _PORTRAITS_ACROSS, 10)
            for portrait, place in zip(PLAYER_PORTRAITS[start:], places, strict=False):
                key, chosen = f"portrait {portrait}", portrait == self._portrait
                ui.add(Region(key, place, click=partial(self._pick, portrait)))
                ui.box(place, None, 22, theme.ACCENT if chosen else theme.FOCUS, 3, chosen or ui.glow(key))
                draw_portrait(ui, portrait, place.center, 72)
                ui.focus_ring(key, place, 22)

    def _pick(self, portrait: str) -> None:
        self._portrait = portrait

    def _save(self) -> None:
        players, player, name = self._players, self._player, self._name.text
        try:
            if player is None:
                player = players.add(name, self._portrait)
            elif name != player.name:
                players.check_name(name, player.id)
                players.rename(player.id, name)
        except Refusal as refusal:
            self.stack.refuse(_(_REFUSALS[refusal.code]), self._field)
            return
        players.set_portrait(player.id, self._portrait)
        self.close()
        self._done(player.id)

    def _ask_to_remove(self) -> None:
        assert self._player
        title = _("Remove {name}?").format(name=name_of(self._player))
        text = _("Their games, stars and medals are kept, and you can bring them back.")
        self.stack.open(Confirm(self.stack, title, text, _("Remove"), partial(self._remove, self._player.id)))

    def _remove(self, player: str) -> None:
        self._players.remove(player)
        self.close()
        self._done(player)
