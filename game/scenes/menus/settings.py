"""The settings that hold for every game. Each is saved as it changes."""

from game.net.text import NAME_LENGTH
from game.scenes.menus.theme_picker import draw_theme_picker
from game.scenes.shell.dialogs import Dialog
from game.scenes.shell.shell import Shell
from game.ui import theme
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import LANGUAGES, _
from game.ui.layout import Stack
from game.ui.text_field import TextField
from game.ui.window import TEXT_SIZES


class SettingsDialog(Dialog):
    width = 620

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell = shell
        self._name = TextField(shell.settings.name, NAME_LENGTH, lambda name: shell.change(name=name.strip()))

    @property
    def title(self) -> str:
        return _("Settings")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        form, settings, change = Form(ui, body), self.shell.settings, self.shell.change
        sizes = {size: f"{size}%" for size in TEXT_SIZES}
        form.choice("text size", _("Text size"), sizes, settings.text_size, lambda n: change(text_size=n))
        if ui.text_size < settings.text_size:
            form.note(_("This window has room for only {percent}%.").format(percent=ui.text_size))
        form.caption(_("Theme"))
        draw_theme_picker(ui, body, lambda name: change(theme=name))
        languages: dict[str | None, str] = {None: _("System")}
        languages.update((code, language.own_name) for code, language in LANGUAGES.items())
        chosen = self.shell.forced_language or settings.language
        form.choice("language", _("Language"), languages, chosen, lambda code: change(language=code))
        form.caption(_("Your name"))
        self._name.draw(ui, "name", body.top(theme.CONTROL_HEIGHT, 20), _("Player"))
        form.switch("fullscreen", _("Full screen"), settings.fullscreen, lambda on: change(fullscreen=on))
        form.switch(
            "numbers", _("Number the moves"), settings.move_numbers, lambda on: change(move_numbers=on)
        )
        warn = _("Warn of threats in Gomoku and tic-tac-toe")
        form.switch("warn", warn, settings.warn_of_threats, lambda on: change(warn_of_threats=on))
        fast = _("Faster balls in Color Lines")
        form.switch("fast", fast, settings.fast_balls, lambda on: change(fast_balls=on))
        form.switch("talk", _("Rivals talk"), settings.rivals_talk, lambda on: change(rivals_talk=on))
        form.switch("motion", _("Reduce motion"), settings.reduce_motion, lambda on: change(reduce_motion=on))
        ui.paragraph(
            _("Turns off shaking, debris and tumbling."), Stack(body.top(8).move(0, -14)), theme.NOTE
        )
