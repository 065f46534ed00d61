"""A plain-text notation for the music.

A line of music is bars between `|`. `F#4:1.5` is a note and its length in beats (C4 is middle C);
a note with no length lasts as long as the one before it. `D4+F#4` is a chord and `r` a rest.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}


def pitch(name: str) -> int:
    """The MIDI number of a note name."""
    match = re.fullmatch(r"([A-G])([#b]?)(\d)", name)
    if not match:
        raise ValueError(f"{name!r} is not a note such as F#4")
    return 12 * (int(match[3]) + 1) + _STEPS[match[1]] + _ACCIDENTALS[match[2]]


@dataclass(frozen=True)
class Note:
    start: Fraction
    length: Fraction
    pitch: int


def parse(line: str, metre: int, bars: int) -> list[Note]:
    """The notes of a line, which must be `bars` bars of `metre` beats."""
    written = line.split("|")
    if len(written) != bars:
        raise ValueError(f"{len(written)} bars, not {bars}, in {' '.join(line.split())!r}")
    notes = []
    length = Fraction(1)
    for number, bar in enumerate(written):
        beat = Fraction(0)
        for word in bar.split():
            names, _, beats = word.partition(":")
            length = Fraction(beats) if beats else length
            if names != "r":
                notes += [Note(number * metre + beat, length, pitch(name)) for name in names.split("+")]
            beat += length
        if beat != metre:
            raise ValueError(f"bar {number + 1} ({bar.strip()}) has {beat} beats, not {metre}")
    return notes


def figure(pattern: str, bars: str) -> str:
    """An accompaniment: each bar's words take the places {0}, {1}... of a one-bar rhythm."""
    return " | ".join(pattern.format(*bar.split()) for bar in bars.split("|"))


@dataclass(frozen=True)
class Part:
    """One player: a General MIDI program (counted from 0) and its place in the mix."""

    program: int
    compass: tuple[str, str]
    level: float  # loudness while it plays, in dB against the melody
    pan: float = 0  # -1 is left, 1 is right
    hold: float = 1  # the share of its written length for which a note is held
    velocity: int = 76
    cents: int = 0  # corrects samples that are out of tune
    pedal: int = 0  # beats between changes of the sustain pedal; 0 for no pedal
    sustained: bool = False  # bowed or blown, so it swells within a note
    drums: bool = False  # the General MIDI kit, on which each pitch is a drum


@dataclass(frozen=True)
class Section:
    name: str
    dynamics: str  # a digit for each bar, from 1 (pp) to 9 (ff); 5 is mp
    lines: Mapping[str, str]  # by part
    easing: float = 0  # by what share the last bar has slowed at its end

    @property
    def bars(self) -> int:
        return len(self.dynamics)


@dataclass(frozen=True)
class Piece:
    name: str
    tempo: int
    metre: int
    reverb: float  # seconds to die away
    parts: Mapping[str, Part]
    form: tuple[Section, ...]

    @property
    def beats(self) -> int:
        return self.metre * sum(section.bars for section in self.form)

    def notes(self, part: str) -> Iterator[Note]:
        """Everything that a part plays, timed from the start of the piece."""
        start = 0
        for section in self.form:
            if part in section.lines:
                for note in parse(section.lines[part], self.metre, section.bars):
                    yield Note(start + note.start, note.length, note.pitch)
            start += section.bars * self.metre

    def seconds(self, beat: float) -> float:
        """When a beat falls, allowing for the easing at the ends of sections."""
        stretched, end = beat, 0
        for section in self.form:
            end += section.bars * self.metre
            through_last_bar = min(max((beat - end) / self.metre + 1, 0), 1)
            stretched += section.easing * self.metre * through_last_bar**2 / 2
        return stretched * 60 / self.tempo
