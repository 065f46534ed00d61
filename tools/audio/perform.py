"""Plays a score: each part goes through FluidSynth alone, and the parts are mixed into a loop."""

import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import mido
import numpy as np

from tools.audio.samples import RATE, Samples, band, frames, gain, loudness
from tools.audio.score import Piece
from tools.audio.synth import echo

LOUDNESS = -21  # LUFS
# The loop restarts just before the first beat, so that the first note keeps its attack.
_LEAD_IN = 0.05
_RELEASE = 5
_TICKS_A_SECOND = 1000
_WET = 0.33
_EXPRESSION, _PEDAL = 11, 64
_DRUM_CHANNEL = 9

Event = tuple[float, mido.Message]


def _dynamic(piece: Piece, beat: float) -> float:
    """Steps above mp, sliding from the middle of one bar to the middle of the next."""
    marks = [int(mark) - 5 for section in piece.form for mark in section.dynamics]
    return float(np.interp(beat / piece.metre - 0.5, range(len(marks)), marks, period=len(marks)))


def _control(number: int, value: float) -> mido.Message:
    return mido.Message("control_change", control=number, value=round(value))


def _note_events(piece: Piece, name: str) -> Iterator[Event]:
    part, notes = piece.parts[name], list(piece.notes(name))
    hand = np.random.RandomState(zlib.crc32(name.encode()))
    middle = float(np.mean([note.pitch for note in notes]))
    for index, note in enumerate(notes):
        start = float(note.start)
        stress = 4 if start % piece.metre == 0 else 0 if start % 1 == 0 else -4
        shape = 0 if part.sustained else 3.5 * _dynamic(piece, start)
        velocity = part.velocity + shape + stress + 0.3 * (note.pitch - middle) + hand.uniform(-2, 2)
        # Bows and reeds speak late, so they start early.
        onset = piece.seconds(start) + hand.uniform(-0.005, 0.005) - (0.02 if part.sustained else 0)
        end = piece.seconds(start + float(note.length) * part.hold)
        # A late release would cut off the next note of the same pitch.
        again = next((later for later in notes[index + 1 :] if later.pitch == note.pitch), None)
        if again:
            end = min(end, piece.seconds(float(again.start)) - 0.035)
        yield onset, mido.Message("note_on", note=note.pitch, velocity=round(velocity))
        yield end, mido.Message("note_off", note=note.pitch)


def _control_events(piece: Piece, name: str) -> Iterator[Event]:
    part = piece.parts[name]
    yield -_LEAD_IN, mido.Message("program_change", program=part.program)
    yield -_LEAD_IN, mido.Message("pitchwheel", pitch=part.cents * 8192 // 200)
    if part.pedal:
        for change in range(0, piece.beats, part.pedal):
            yield piece.seconds(change) + 0.1, _control(_PEDAL, 127)
            yield piece.seconds(change + part.pedal) + 0.01, _control(_PEDAL, 0)
    if part.sustained:
        spans = sorted({(float(note.start), float(note.length)) for note in piece.notes(name)})
        for start, length in spans:
            for step in np.arange(0, length, 1 / 16):
                arch = 3 * min(length, 3) * np.sin(np.pi * step / length)
                expression = 94 + 4.5 * _dynamic(piece, start + step) + arch
                yield piece.seconds(start + step) - 0.03, _control(_EXPRESSION, expression)


def _synthesise(piece: Piece, name: str, soundfont: Path) -> Samples:
    events = sorted([*_control_events(piece, name), *_note_events(piece, name)], key=lambda event: event[0])
    if piece.parts[name].drums:
        events = [(seconds, message.copy(channel=_DRUM_CHANNEL)) for seconds, message in events]
    events.append((piece.seconds(piece.beats) + _RELEASE, mido.MetaMessage("end_of_track")))
    track, now = mido.MidiTrack([mido.MetaMessage("set_tempo", tempo=1_000_000)]), 0
    for seconds, message in events:
        tick = round((seconds + _LEAD_IN) * _TICKS_A_SECOND)
        track.append(message.copy(time=tick - now))
        now = tick
    with tempfile.TemporaryDirectory() as folder:
        midi, raw = Path(folder, "part.mid"), Path(folder, "part.raw")
        mido.MidiFile(ticks_per_beat=_TICKS_A_SECOND, tracks=[track]).save(midi)
        dry_floats = ["-R", "0", "-C", "0", "-r", str(RATE), "-O", "float", "-T", "raw"]
        subprocess.run(["fluidsynth", "-niq", *dry_floats, "-F", raw, soundfont, midi], check=True)
        return np.fromfile(raw, np.float32).reshape(-1, 2).astype(np.float64)


def play_part(piece: Piece, name: str, soundfont: Path) -> Samples:
    """One part as a dry loop, at its level and place in the mix."""
    sound = _synthesise(piece, name, soundfont)
    length = frames(piece.seconds(piece.beats))
    loop, overhang = sound[:length], sound[length:]
    loop[: len(overhang)] += overhang
    part = piece.parts[name]
    # Samples come very wide and with a lean of their own: narrow and centre them, then pan.
    loop /= loop.std(axis=0)
    loop += 0.3 * loop[:, ::-1]
    loop *= np.sqrt([1 - part.pan, 1 + part.pan])
    return loop * gain(LOUDNESS + part.level - loudness(loop))


def perform(piece: Piece, soundfont: Path) -> Samples:
    dry = np.sum([play_part(piece, name, soundfont) for name in piece.parts], axis=0)
    # The convolution is circular, which folds the reverb's tail onto the start.
    hall = np.stack([np.fft.rfft(echo(piece.reverb, seed), len(dry)) for seed in (1, 2)], axis=1)
    wet = np.fft.irfft(np.fft.rfft(dry, axis=0) * hall, len(dry), axis=0)
    loop = band(dry + _WET * wet, 35, 11000)
    return loop * gain(LOUDNESS - loudness(loop))
