"""Random clicks, drags, keys, text, resizes and language changes through the real loop.

It also slips: it fails if the second click of a double click, or a sentence typed at any screen, deletes,
concedes or draws a game.

python -m tools.monkey --events 1000000 --seed 1
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pygame
from pygame.event import Event

from game.net.client import Client
from game.net.remote import RemoteTable
from game.scenes.shell.dialogs import Question
from game.storage.shelf import Shelf
from game.table.local import LocalTable
from game.table.table import Request
from game.ui.i18n import LANGUAGES
from tools.driver import Driver, key_events, typing_events, use_no_screen
from tools.screens import TOURS

_KEYS = (
    ["up", "down", "left", "right", "return", "space", "tab"] * 6
    + ["ctrl+up", "ctrl+left", "shift+down", "shift+right", "shift+tab", "backspace", "delete", "home", "end"]
    + ["page up", "page down", "h", "m", "n", "r", "f1", "f6", "f10", "escape", "ctrl+z", "ctrl+z", "ctrl+y"]
    + ["ctrl+a", "ctrl+c", "ctrl+v", "ctrl+x", "ctrl+n", "ctrl+s", "ctrl+o"]
)
_TEXTS = [
    "a",
    "7",
    "h8i9",
    "Діма",
    "小林",
    " ",
    "..",
    "/",
    "~x",
    "\0",
    "\u200b",
    "\U0001f600",
    "{0}%s",
    "ш" * 300,
]
_SENTENCES = ("no way", "Tim", "a draw is bad", "ok I resign", "d a d a", "hm nice move", "r u there")
_SIZES = [(800, 560), (801, 563), (1000, 560), (800, 900), (1280, 800), (1500, 600)]
_EVENTS_A_VISIT = 600
_WRITES = {"os.mkdir": 0, "os.remove": 0, "os.rename": 1}


def confine(folder: Path) -> None:
    """Refuse, as the system might, any write outside the folder and any host but this one."""

    def check(event: str, details: tuple[Any, ...]) -> None:
        writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in _WRITES) and not isinstance(path := details[_WRITES.get(event, 0)], int):
            full = Path(os.fsdecode(path)).absolute()
            if not full.is_relative_to(folder) and full != Path(os.devnull):
                raise PermissionError(13, "outside the monkey's folder")
        if event in ("socket.getaddrinfo", "socket.connect", "socket.sendto"):
            address = details[0] if event == "socket.getaddrinfo" else details[1]
            if (address[0] if isinstance(address, tuple) else address) not in ("127.0.0.1", b"127.0.0.1"):
                raise ConnectionRefusedError(111, "the monkey stays on this machine")

    sys.addaudithook(check)


@contextmanager
def _losing_nothing(game: Driver, slip: str, aimed_at: str | None = None) -> Iterator[None]:
    """Watches what is asked for rather than what comes of it, which on a server takes time.

    A double click that is aimed at Draw or Accept means it.
    """

    def guard(owner: type, method: str, loses: Callable[..., object]) -> AbstractContextManager[object]:
        real = getattr(owner, method)

        def guarded(*arguments: object) -> object:
            if loses(*arguments):
                raise AssertionError(f"{slip} led to {owner.__name__}.{method}{arguments[1:]} on {screen}")
            return real(*arguments)

        return patch.object(owner, method, guarded)

    def ends_game(table: object, request: Request) -> bool:
        playing = game.shell.session and game.shell.session.playing
        return request is Request.RESIGN or bool(
            playing and request in {Request.ACCEPT, Request.DRAW} - {aimed_at}
        )

    screen = [*game.shell.scenes, *game.shell.overlays]
    with (
        guard(Shelf, "discard", lambda *_: True),
        guard(LocalTable, "request", ends_game),
        guard(RemoteTable, "request", ends_game),
        guard(Client, "leave", lambda client: game.shell.session and game.shell.session.playing),
    ):
        yield


class Monkey:
    def __init__(self, game: Driver, seed: int) -> None:
        self._game, self._chance = game, random.Random(seed)
        self.events = 0
        self.seen: Counter[str] = Counter()

    def play(self, events: int) -> None:
        game, chance, goal = self._game, self._chance, self.events + events
        while self.events < goal:
            if chance.random() < 0.1:
                batch = self.double_click() if chance.random() < 0.85 else self._type_sentence()
            else:
                batch = [event for _ in range(chance.randint(1, 6)) for event in self._act()]
                game.send(*batch, dt=chance.choice((0.016, 0.016, 0.1)))
            self.events += len(batch)
            self.seen[type((game.shell.overlays or game.shell.scenes)[-1]).__name__] += len(batch)

    def leave(self) -> None:
        """Esc, and Yes where a screen asks, must always lead Home."""
        game = self._game
        for _ in range(30):
            if len(game.shell.scenes) == 1 and not game.shell.overlays:
                return
            time.sleep(0.05 if game.shell.session else 0)  # A room is left when the server says so.
            game.key("escape")
            if game.shell.overlays and isinstance(game.shell.overlays[-1], Question):
                game.send(dt=0.5)
                game.open("#answer 1")
        raise AssertionError(f"cannot leave {game.shell.scenes} with {game.shell.overlays}")

    def double_click(self) -> list[Event]:
        """On any control alike, since the dangerous ones are small. The pointer comes from elsewhere."""
        game, regions = self._game, self._game.ui.regions.all
        x, y = self._chance.choice(regions).rect.center if regions else (0, 0)
        pos = game.ui.px(x), game.ui.px(y)
        approach = [Event(pygame.MOUSEMOTION, pos=at) for at in ((pos[0] + 30, pos[1]), pos)]
        click = [Event(kind, pos=pos, button=1) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)]
        game.send(*approach)
        aimed_at = game.ui.regions.hovered
        game.send(*click)
        game.send(dt=self._chance.uniform(0.05, 0.8))
        with _losing_nothing(game, "A double click", aimed_at):
            game.send(*click)
        return approach + 2 * click

    def _type_sentence(self) -> list[Event]:
        sentence = self._chance.choice(_SENTENCES)
        events = [event for character in sentence for event in typing_events(character)]
        with _losing_nothing(self._game, f"Typing {sentence!r}"):
            self._game.send(*events)
        return events

    def _point(self) -> tuple[int, int]:
        """Mostly inside a control, the larger the likelier, so that boards get played."""
        ui, chance = self._game.ui, self._chance
        rects = [region.rect for region in ui.regions.all if region.key != "outside"] + [ui.bounds]
        weights = [max(1, rect.width * rect.height) ** 0.6 for rect in rects[:-1]] + [60]
        rect = chance.choices(rects, weights)[0]
        return ui.px(chance.uniform(rect.left, rect.right)), ui.px(chance.uniform(rect.top, rect.bottom))

    def _act(self) -> Iterator[Event]:
        chance, roll = self._chance, self._chance.random()
        if roll < 0.6:
            pos, button = self._point(), chance.choice((1,) * 12 + (2, 3, 3))
            yield Event(pygame.MOUSEMOTION, pos=pos)
            yield Event(pygame.MOUSEBUTTONDOWN, pos=pos, button=button)
            for _ in range(chance.randint(2, 12) if roll < 0.15 else 0):
                yield Event(pygame.MOUSEMOTION, pos=(pos := self._point()))
                if chance.random() < 0.1:
                    yield from key_events(chance.choice(_KEYS))
            yield Event(pygame.MOUSEBUTTONUP, pos=pos, button=button)
        elif roll < 0.9:
            yield from key_events(chance.choice(_KEYS))
        elif roll < 0.94:
            yield Event(
                chance.choice((pygame.TEXTINPUT,) * 5 + (pygame.TEXTEDITING,)), text=chance.choice(_TEXTS)
            )
        elif roll < 0.99:
            yield Event(pygame.MOUSEWHEEL, y=chance.choice((-3, -1, 1, 3)))
        elif roll < 0.995:
            yield Event(chance.choice((pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST)))
        elif roll < 0.998:
            self._game.shell.change(language=chance.choice(list(LANGUAGES)))
        else:
            self._game.resize(chance.choice(_SIZES))


def _stop_somewhere(game: Driver, tour: str, chance: random.Random) -> Iterator[str]:
    """Start from a stop of a tour, which reaches screens that chance alone seldom would."""
    stops = TOURS[tour](game)
    for _ in range(chance.randint(1, 14)):
        if next(stops, None) is None:
            break
    return stops


def run(events: int, seed: int, folder: Path) -> Counter[str]:
    """Returns how many events each kind of screen got."""
    chance, seen, visits = random.Random(seed), Counter[str](), 0
    while seen.total() < events:
        tour = list(TOURS)[visits % len(TOURS)]
        visits += 1
        data = folder / str(visits)
        game = Driver(data, _SIZES[0])
        game.shell.change(folder=str(data), language="en")
        monkey = Monkey(game, chance.getrandbits(32))
        try:
            stops = _stop_somewhere(game, tour, chance)
            for _ in range(max(1, min(10, events // len(TOURS) // _EVENTS_A_VISIT))):
                monkey.play(_EVENTS_A_VISIT)
                if chance.random() < 0.3:
                    monkey.leave()
            monkey.leave()
            del stops  # Only now may the tour stop what it has started.
        finally:
            game.close()
        seen += monkey.seen
    return seen


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.monkey", description=__doc__)
    parser.add_argument("--events", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    use_no_screen()
    sys.dont_write_bytecode = True
    with tempfile.TemporaryDirectory(prefix="quadrille-monkey-") as name:
        os.chdir(name)
        tempfile.tempdir = str(Path.cwd())
        confine(Path.cwd())
        seen = run(args.events, args.seed, Path.cwd())
    for screen, count in seen.most_common():
        print(f"{count:9} {screen}")
    print(f"{seen.total()} events, no error")


if __name__ == "__main__":
    main()
