from fractions import Fraction
from pathlib import Path

import numpy as np
import pygame
import pytest

from tools.audio.effects import EFFECTS
from tools.audio.pieces import PIECES
from tools.audio.samples import RATE, burst_loudness, frames, loudness, peak, seam
from tools.audio.score import Note, parse, pitch

SOUNDS = Path(__file__).parents[2] / "sounds"
each_piece = pytest.mark.parametrize("piece", PIECES.values(), ids=list(PIECES))


@pytest.fixture(scope="module")
def decode():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        pygame.mixer.quit()
        pygame.mixer.init(RATE, -16, 2, allowedchanges=0)
        yield lambda name: pygame.sndarray.array(pygame.mixer.Sound(SOUNDS / f"{name}.ogg")) / 32768
        pygame.mixer.quit()


def sine(hertz, seconds):
    return np.sin(2 * np.pi * hertz * np.arange(frames(seconds)) / RATE)


def test_every_file_has_a_score_or_a_recipe():
    assert {path.stem for path in (SOUNDS / "music").glob("*.ogg")} == set(PIECES)
    assert {path.stem for path in (SOUNDS / "effects").glob("*.ogg")} == set(EFFECTS)


@each_piece
def test_music_is_a_clean_loop_as_long_as_its_score(decode, piece):
    sound = decode(f"music/{piece.name}")
    assert len(sound) == frames(piece.seconds(piece.beats)) >= 60 * RATE
    assert peak(sound) < -3
    assert loudness(sound) == pytest.approx(-21, abs=0.5)
    assert seam(sound) < 1
    # The last bar's reverb carries over the seam.
    assert peak(sound[: frames(0.02)]) == pytest.approx(peak(sound[-frames(0.02) :]), abs=6)


@pytest.mark.parametrize("name", EFFECTS)
def test_effect_is_prompt_clean_and_true_to_its_recipe(decode, name):
    sound = decode(f"effects/{name}")[:, 0]
    assert peak(sound) < -6
    assert burst_loudness(sound) == pytest.approx(EFFECTS[name].level, abs=0.7)
    assert np.argmax(np.abs(sound) > np.abs(sound).max() / 30) < frames(0.008)
    assert np.abs(sound[[0, -1]]).max() < 0.003
    recipe = EFFECTS[name].render()
    assert len(sound) == len(recipe)
    assert np.corrcoef(sound, recipe)[0, 1] > 0.95


@pytest.mark.parametrize(
    ("name", "seconds"), [("roll", 0.04), ("cross", 0.3), ("nought", 0.3), ("fire", 0.4), ("warn", 0.7)]
)
def test_effect_lasts_as_long_as_its_animation(decode, name, seconds):
    assert len(decode(f"effects/{name}")) / RATE == pytest.approx(seconds, abs=0.02)


@each_piece
def test_bars_add_up_and_every_part_can_reach_its_notes(piece):
    assert {name for section in piece.form for name in section.lines} == set(piece.parts)
    for name, part in piece.parts.items():
        pitches = [note.pitch for note in piece.notes(name)]
        assert pitch(part.compass[0]) <= min(pitches) < max(pitches) <= pitch(part.compass[1]), name


@each_piece
def test_the_theme_returns_after_a_different_middle(piece):
    def opening(section):
        notes = parse(section.lines["melody"], piece.metre, section.bars)
        return [note for note in notes if note.start < 6 * piece.metre]

    middle = next(section for section in piece.form[1:-1] if section.name == "B")
    assert opening(piece.form[0]) == opening(piece.form[-1]) != opening(middle)


def test_notation_has_chords_rests_and_lengths_that_carry_on():
    half = Fraction(1, 2)
    assert parse("C4:1.5 r:.5 | Bb3+F#4 A4 r:1", metre=2, bars=2) == [
        Note(0, 3 * half, 60),
        Note(2, half, 58),
        Note(2, half, 66),
        Note(2 + half, half, 69),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("C4:3 | D4:2", r"bar 2 \(D4:2\) has 2 beats"), ("C4:3", "1 bars, not 2"), ("C4:3 | H4", "'H4'")],
)
def test_a_slip_in_a_score_is_named(line, cause):
    with pytest.raises(ValueError, match=cause):
        parse(line, metre=3, bars=2)


def test_loudness_of_the_standard_reference_tone():
    left_only = np.stack([sine(997, 2), np.zeros(frames(2))], axis=1)
    assert loudness(left_only) == pytest.approx(-3.01, abs=0.05)


def test_seam_tells_a_click_from_a_clean_loop():
    assert seam(sine(440, 1)) < 1.01
    assert seam(sine(440.05, 1)) > 10
