"""Which piece plays where, and how one gives way to the next."""

import json
import shutil
import time
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.core.resources import SOUNDS
from game.scenes.journey.link import open_journey
from game.scenes.library.link import open_library
from game.ui.audio import Audio
from game.ui.music import RATE, TRACKS, excerpt
from game.ui.ogg import Ogg
from tools.audio.pieces import PIECES


def choose(game, title):
    game.click("Music")
    game.wait(0.3)
    game.click(title)
    game.key("escape")


def test_the_menu_lists_every_score():
    assert list(TRACKS) == list(PIECES)


def test_each_game_and_the_journey_have_their_own_piece(launch):
    game = launch()
    heard = {"home": game.shell.track}
    for name in game.shell.games:
        game.kind(name).set_up()
        heard[name] = game.shell.track
        game.shell.go_home()
    open_journey(game.shell)
    assert heard | {"journey": game.shell.track} == {
        "home": "squared-paper",
        "tic-tac-toe": "squared-paper",
        "lines": "marbles",
        "lines-duel": "chain-reaction",
        "lines-together": "chain-reaction",
        "gomoku": "slate-and-shell",
        "sea-battle": "harbour-waltz",
        "fleet-puzzle": "harbour-waltz",
        "journey": "open-road",
    }


@pytest.mark.parametrize(("mode", "track"), [("classic", "marbles"), ("arcade", "chain-reaction")])
def test_a_piece_plays_on_through_a_set_up_its_game_and_its_replay(launch, monkeypatch, mode, track):
    game, loaded = launch(), []
    load = pygame.mixer.music.load
    monkeypatch.setattr(pygame.mixer.music, "load", lambda path: (loaded.append(path.stem), load(path)))
    game.shell.change(setups={"lines": {"mode": mode}})
    game.kind("lines").set_up()
    game.ui.audio.open()
    game.wait(0.3)
    game.open("#play")
    game.kind("lines").replay(game.shell.scene.record())
    game.wait(0.3)
    open_library(game.shell)
    game.wait(0.3)
    assert loaded == [track]
    game.shell.go_home()
    game.until(lambda: loaded == [track, "squared-paper"])


def test_a_chosen_piece_plays_everywhere_until_the_music_follows_the_game_again(launch):
    choose(launch(), "Open Road")
    game = launch("sea-battle")
    assert game.shell.track == "open-road"
    choose(game, "Follow the game")
    assert game.shell.track == "harbour-waltz"


@pytest.mark.parametrize("chosen", [None, "squared-paper", "marbles"])
def test_a_piece_chosen_in_release_1_stays_chosen(launch, tmp_path, chosen):
    """Release 1 stored only what the player had changed."""
    file = Path(
        shutil.copy(Path(__file__).parents[1] / "samples/settings-1.json", tmp_path / "settings.json")
    )
    if chosen:
        file.write_text(json.dumps(json.loads(file.read_bytes()) | {"track": chosen}))
    assert launch("sea-battle", data_dir=tmp_path).shell.track == (chosen or "harbour-waltz")


@pytest.fixture
def taped(tmp_path, monkeypatch):
    """Sound that is played into a file."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "tape"))
    pygame.mixer.quit()
    audio = Audio()
    audio.open()
    yield audio
    audio.music.close()
    pygame.mixer.quit()


def test_an_excerpt_is_the_same_as_that_part_of_the_whole(taped):
    path = SOUNDS / "music" / "marbles.ogg"
    twice, piece = 2 * pygame.mixer.Sound(path).get_raw(), Ogg(path.read_bytes())
    for start in (0, 100, 1_000_003, piece.frames - RATE, piece.frames - 5):
        assert excerpt(piece, start, RATE) == twice[4 * start : 4 * (start + RATE)]


def test_two_pieces_overlap_and_the_old_one_goes_on_from_where_it_was(taped, tmp_path):
    def play(track, milliseconds):
        taped.music.set(track, 1)
        while taped.music.playing != track or pygame.mixer.music.get_pos() < milliseconds:
            taped.update(1)
            time.sleep(0.005)

    def left(samples):
        return np.frombuffer(samples, np.int16)[::2].astype(float)

    def follow(track):
        """The piece's opening, laid where it is on the tape."""
        piece = left(excerpt(Ogg((SOUNDS / "music" / f"{track}.ogg").read_bytes()), 0, 4 * RATE))
        size = 2 * len(tape) + len(piece)
        start = np.fft.irfft(np.fft.rfft(tape, size) * np.fft.rfft(piece, size).conj(), size).argmax()
        return start, np.concatenate((np.zeros(start), piece, np.zeros(len(tape))))[: len(tape)]

    play("marbles", 600)
    play("harbour-waltz", 1200)
    data = (tmp_path / "tape").read_bytes()
    tape = left(data[: len(data) // 4 * 4])
    (_, old), (change, new) = follow("marbles"), follow("harbour-waltz")
    during = slice(change + RATE * 4 // 10, change + RATE // 2)
    both = np.stack((old[during], new[during]), axis=1)
    gains, unexplained, *_ = np.linalg.lstsq(both, tape[during])
    assert 0.3 < gains[0] < 0.9 < gains[1] < 1.1
    assert unexplained < 0.02 * (tape[during] ** 2).sum()
