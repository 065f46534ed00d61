"""The player's choices, in a JSON file that several windows may share."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.ai.engine_list import OutsideEngine
from game.rules.catalogue import DEFAULT_GAME
from game.storage.files import (
    BAD_DATA,
    folder_lock,
    from_json,
    set_aside,
    write_json,
)
from game.storage.problems import Problems, cause_of

VERSION = 1

Volume = Annotated[float, Meta(ge=0, le=1)]
Side = Annotated[int, Meta(ge=1, le=32_768)]


class Settings(Struct, frozen=True, kw_only=True):
    language: str | None = None
    """None follows the system."""
    theme: str = "night"
    music_on: bool = True
    muted: bool = False
    """Silences the music and the effects alike."""
    track: str = ""
    """The piece to play everywhere; empty for each game's own."""
    music_volume: Volume = 0.6
    effects_volume: Volume = 0.8
    text_size: Annotated[int, Meta(ge=100, le=150)] = 100
    """In per cent."""
    reduce_motion: bool = False
    move_numbers: bool = False
    replay_numbers: bool = True
    """The same for replays, reviews and pictures."""
    warn_of_threats: bool = False
    best_moves: Annotated[int, Meta(ge=1, le=5)] = 3
    """How many the study board shows."""
    analyst: str = ""
    """The name of the engine that finds them; empty for our own."""
    engines: tuple[OutsideEngine, ...] = ()
    engine_sides: tuple[str | None, str | None] = (None, None)
    """The levels last chosen on the engines' screen, by seat; empty for the player."""
    fast_computer: bool = False
    fast_balls: bool = False
    rivals_talk: bool = True
    name: str = ""
    window: tuple[Side, Side] | None = None
    fullscreen: bool = False
    folder: str | None = None
    """The folder last used for record files."""
    setups: dict[str, dict[str, Any]] = {}
    """The last set-up of each game."""
    room_game: str = DEFAULT_GAME
    room_clock: tuple[Annotated[int, Meta(ge=1, le=10_800)], Annotated[int, Meta(ge=0, le=180)]] | None = None
    """Each player's seconds in a new room, and the seconds added for a move."""
    hosted: str = ""
    """The address of the server last hosted here, so that an interrupted game can be hosted again."""
    hosted_with_password: bool = False
    hosted_on: str = ""
    """The only address that it listened on, if it was not open to the local network."""
    hosted_at: float = 0
    """When it was started or last had guests. 0 once the player has stopped it."""


class SettingsFile:
    def __init__(self, path: Path, problems: Problems) -> None:
        self._path = path
        self._problems = problems
        self._unsaved: dict[str, Any] = {}
        self._unsaved_setups: dict[str, Any] = {}
        self.current = Settings()
        try:
            stored, state = self._read()
        except OSError as error:
            problems.cannot_save(path, cause_of(error))
            return
        self.current = msgspec.convert(stored, Settings)
        if state == "newer":
            problems.add("settings_newer", path)
        elif state == "damaged":
            self._write()

    def change(self, fields: dict[str, Any]) -> None:
        for volume in fields.keys() & {"music_volume", "effects_volume"}:
            fields[volume] = min(1.0, max(0.0, fields[volume]))
        # A value that could not be read back is the caller's mistake, and must not reach the file.
        plain = msgspec.to_builtins(replace(self.current, **fields))
        before, self.current = self.current, msgspec.convert(plain, Settings)
        self._unsaved |= {name: plain[name] for name in fields if name != "setups"}
        for game in before.setups.keys() | self.current.setups.keys():
            if before.setups.get(game) != self.current.setups.get(game):
                self._unsaved_setups[game] = plain["setups"].get(game)
        self.flush()

    def flush(self) -> None:
        if self._unsaved or self._unsaved_setups:
            self._write()

    def _write(self) -> None:
        """Put only this window's changes over what the file holds now."""
        state = "sound"
        try:
            with folder_lock(self._path.parent):
                stored, state = self._read()
                if state == "newer":
                    self._problems.add("settings_newer", self._path)
                    return
                if state == "damaged":
                    self._problems.add("settings_damaged", set_aside(self._path))
                    stored, state = msgspec.to_builtins(self.current) | stored, "sound"
                setups = stored.get("setups", {}) | self._unsaved_setups
                stored = {"version": VERSION} | stored | self._unsaved
                stored["setups"] = {game: setup for game, setup in setups.items() if setup is not None}
                write_json(self._path, stored)
        except OSError as error:
            if state == "damaged":
                self._problems.add("settings_damaged", self._path)
            self._problems.cannot_save(self._path, cause_of(error))
        else:
            self._unsaved, self._unsaved_setups = {}, {}
            self._problems.saved(self._path)

    def _read(self) -> tuple[dict[str, Any], str]:
        """The usable and the unknown entries, and whether the file is sound, damaged or newer."""
        try:
            stored = from_json(self._path.read_bytes())
        except FileNotFoundError:
            return {}, "sound"
        except ValueError:
            return {}, "damaged"
        if not isinstance(stored, dict):
            return {}, "damaged"
        version = stored.pop("version", VERSION)
        usable = {name: value for name, value in stored.items() if _fits(name, value)}
        if isinstance(version, int) and version > VERSION:
            return usable, "newer"
        return usable, "sound" if version == VERSION and len(usable) == len(stored) else "damaged"


def _fits(name: str, value: object) -> bool:
    try:
        msgspec.convert({name: value}, Settings)
    except BAD_DATA:
        return False
    return True
