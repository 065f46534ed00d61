"""A recipe for each effect. Tuned ones keep to G, A, B, D and E, which the keys of all three pieces share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from tools.audio.samples import Samples, band, burst_loudness, frames, gain
from tools.audio.synth import (
    BELL,
    GLASS,
    MARIMBA,
    METAL,
    PURE,
    WOOD,
    bubble,
    curve,
    mix,
    pen,
    puff,
    room,
    scatter,
    struck,
    sweep,
    swell,
    tone,
    tune,
)

# Levels, in LUFS over the loudest tenth of a second.
REPEATED, INTERFACE, MOVE, NOTICE, EVENT = -29, -26, -21, -20, -16


@dataclass(frozen=True)
class Effect:
    level: float
    recipe: Callable[[], Samples]

    def render(self) -> Samples:
        sound = band(np.pad(self.recipe(), frames(0.05)), 45, 10000)
        heard = np.flatnonzero(np.abs(sound) > np.abs(sound).max() * gain(-54))
        sound = sound[max(heard[0], frames(0.05)) : heard[-1]]
        sound[: frames(0.0005)] *= curve(0.0005, 0, 1)
        sound[-frames(0.008) :] *= curve(0.008, 1, 0)
        # Vorbis smears a sharp edge both ways; this margin keeps the smear off the first and last sample.
        sound = np.pad(sound, frames(0.003))
        return sound * gain(self.level - burst_loudness(sound))


def knock(pitch: float, seconds: float) -> Samples:
    return mix((0, 1, struck(WOOD, pitch, seconds)), (0, 0.35, puff(0.015, 1200, 5000, 0.001)))


def boom(seconds: float, pitch: float) -> Samples:
    # Saturation adds overtones that small speakers can play.
    body = np.tanh(2.5 * bubble(seconds, pitch, pitch * 0.45, pitch * 0.35))
    return mix((0, 0.7, body), (0, 1.1, puff(seconds, 90, 700)), (0, 0.5, puff(seconds / 4, 500, 2600)))


def drops(count: int, seconds: float, low: float, high: float) -> Samples:
    return scatter(count, seconds, low, high, lambda f: bubble(0.09, f, f * 1.9))


def shards(count: int, seconds: float) -> Samples:
    return scatter(count, seconds, 2200, 4200, lambda f: struck(GLASS, f, 0.09))


def stone() -> Samples:
    slate, board = struck(METAL, 2150, 0.035), knock(410, 0.13)
    return room(mix((0, 0.6, slate), (0, 1, board), (0, 0.5, struck(PURE, 190, 0.14))), 0.2)


def cross() -> Samples:
    return mix(
        (0, 1, pen(0.13, (1700, 3000), (1, 0.8, 0.5))), (0.17, 0.9, pen(0.13, (3300, 2000), (1, 0.8, 0.5)))
    )


def strike() -> Samples:
    squeak = tone(0.4, 900, 1180, 1260) * swell(0.4, 0.3, 1, 0.5)
    return mix((0, 1, pen(0.42, (650, 1100, 1700), (0.8, 0.9, 1, 1, 0.6))), (0, 0.07, squeak))


def clear() -> Samples:
    chime = tune(GLASS, "G5 B5 D6 G6", 0.05, 0.6)
    return room(mix((0, 1, bubble(0.09, 300, 900)), (0.015, 0.6, chime), (0.08, 0.16, shards(7, 0.35))))


def clear_big() -> Samples:
    return room(
        mix(
            (0, 1, bubble(0.14, 180, 800)),
            (0, 0.45, tune(MARIMBA, "G3 D4", 0.01, 0.8)),
            (0.015, 0.55, tune(GLASS, "D5 G5 A5 B5 D6 E6", 0.05, 0.7)),
            (0.34, 0.45, tune(GLASS, "B5 D6 G6", 0.008, 1.2)),
            (0.1, 0.16, shards(16, 0.8)),
        ),
        0.9,
    )


def combo(step: int) -> Samples:
    """Three notes up the scale, from a higher note for each step."""
    scale = ["G4", "A4", "B4", "D5", "E5", "G5", "A5", "B5", "D6", "E6", "G6", "A6", "B6"]
    notes = " ".join(scale[2 * step - 4 :][:5:2])
    return room(
        mix((0, 1, tune(MARIMBA, notes, 0.07, 0.45)), (0.14, 0.7, struck(GLASS, scale[2 * step], 0.9))), 0.8
    )


def blast() -> Samples:
    return room(mix((0, 1, boom(1.0, 115)), (0.06, 0.18, shards(14, 0.7))), 0.9)


def crumble() -> Samples:
    pebbles = scatter(10, 0.35, 500, 1300, lambda f: knock(f, 0.04))
    return mix((0, 1, knock(240, 0.12)), (0, 0.5, puff(0.25, 400, 2400)), (0.04, 0.6, pebbles))


def thump() -> Samples:
    weight = np.tanh(2 * bubble(0.3, 130, 48))
    return mix((0, 1, weight), (0, 0.6, knock(170, 0.1)), (0, 0.35, puff(0.2, 250, 1400)))


def heartbeat() -> Samples:
    beat = np.tanh(2.5 * bubble(0.2, 110, 62))
    return mix((0, 1, beat), (0.22, 0.7, beat))


def level_up() -> Samples:
    return room(mix((0, 1, tune(MARIMBA, "D4 G4 A4 D5", 0.09, 0.4)), (0.27, 0.6, struck(BELL, "D6", 0.9))))


def star(note: str) -> Samples:
    return room(mix((0, 1, struck(GLASS, note, 0.6)), (0, 0.4, struck(MARIMBA, note, 0.3))))


def medal() -> Samples:
    chord = tune(BELL, "G5 D6", 0.004, 1.1)
    return room(
        mix(
            (0, 0.5, struck(METAL, "G5", 0.2)),
            (0.1, 0.8, tune(GLASS, "B4 D5", 0.08, 0.4)),
            (0.26, 0.7, chord),
        )
    )


def tumble() -> Samples:
    marbles = scatter(30, 1.4, 700, 1700, lambda f: knock(f, 0.05))
    thuds = scatter(11, 1.3, 170, 340, lambda f: struck(WOOD, f, 0.16))
    return room(mix((0, 0.8, marbles), (0.05, 0.8, thuds)), 0.4)


def win() -> Samples:
    call, chord = tune(MARIMBA, "D4 G4 B4", 0.12, 0.5), tune(MARIMBA, "G3 B4 D5", 0.006, 1.1)
    return room(
        mix(
            (0, 1, call),
            (0.36, 1, struck(MARIMBA, "D5", 0.6)),
            (0.6, 0.9, struck(MARIMBA, "B4", 0.4)),
            (0.72, 0.55, chord),
            (0.72, 0.8, struck(GLASS, "G5", 1.4)),
        ),
        1.0,
    )


def lose() -> Samples:
    sigh, chord = tune(MARIMBA, "B4 A4 G4", 0.22, 0.7), tune(MARIMBA, "E3 B3 E4", 0.015, 1.3)
    return room(mix((0, 1, sigh), (0.7, 0.55, chord)), 1.0)


def draw() -> Samples:
    asked, answered = tune(MARIMBA, "E4 A4", 0.01, 0.6), tune(MARIMBA, "D4 A4", 0.01, 1.1)
    return room(mix((0, 1, asked), (0.32, 1, answered)), 0.9)


def record() -> Samples:
    return room(
        mix(
            (0, 0.8, tune(GLASS, "D5 D5 D5", 0.1, 0.3)),
            (0.3, 0.6, tune(GLASS, "B4 G5", 0.004, 0.7)),
            (0.55, 0.6, tune(GLASS, "D5 A5", 0.004, 0.7)),
            (0.8, 0.55, tune(GLASS, "D5 G5 B5", 0.004, 1.6)),
            (0.8, 0.45, tune(MARIMBA, "G3 D4", 0.004, 1.2)),
            (0.95, 0.2, tune(GLASS, "D6 E6 G6 A6 B6 D7", 0.06, 0.7)),
        ),
        1.1,
    )


def fire() -> Samples:
    shell = (tone(0.32, 1750, 1550, 1050) * 0.35 + sweep(0.32, 1900, 1000)) * swell(0.32, 0.7, 1, 0.9)
    return mix((0, 1, boom(0.36, 170)), (0.08, 0.2, shell))


def splash() -> Samples:
    spray = sweep(0.6, 1100, 2600, 3400) * swell(0.6, 1, 0.8, 0.6, 0.45, 0.35, 0.25, 0.18, 0.1)
    return room(
        mix((0, 0.8, bubble(0.16, 170, 620)), (0, 0.8, spray), (0.12, 0.3, drops(9, 0.45, 600, 1400)))
    )


def hit() -> Samples:
    splinters = scatter(9, 0.4, 600, 1800, lambda f: knock(f, 0.04))
    return room(mix((0, 1, boom(0.8, 130)), (0, 0.4, struck(METAL, 310, 0.5)), (0.05, 0.25, splinters)))


def sink() -> Samples:
    groan = np.tanh(3 * tone(1.1, 165, 140, 88)) * (1 + 0.4 * tone(1.1, 24, 11)) * swell(1.1, 1, 0.8, 0.5)
    return room(
        mix(
            (0, 1, boom(1.1, 105)),
            (0.15, 0.12, groan),
            (0.2, 0.35, sweep(1.4, 1300, 600, 280) * swell(1.4, 1, 0.8, 0.4)),
            (0.55, 0.4, drops(17, 1.1, 190, 560)),
        )
    )


def warn() -> Samples:
    taps = 13
    return mix(
        *((i * 0.054, 0.4 + 0.6 * i / taps, knock(520 + 14 * i + 90 * (i % 2), 0.06)) for i in range(taps))
    )


def crush() -> Samples:
    crackle = scatter(12, 0.16, 700, 2400, lambda f: puff(0.03, f, f * 2))
    return mix((0, 0.9, bubble(0.3, 260, 90, 70)), (0, 1, crackle), (0.06, 0.12, shards(5, 0.2)))


EFFECTS = {
    # The interface
    "click": Effect(INTERFACE, lambda: struck(WOOD, 880, 0.06)),
    "toggle": Effect(INTERFACE, lambda: mix((0, 0.7, knock(700, 0.035)), (0.05, 1, knock(1250, 0.05)))),
    "open": Effect(
        INTERFACE,
        lambda: mix(
            (0, 0.5, sweep(0.14, 600, 1700) * swell(0.14, 1, 0.8)), (0, 0.5, bubble(0.2, "E4", "E5"))
        ),
    ),
    "refuse": Effect(INTERFACE + 2, lambda: tune(MARIMBA, "B3 G#3", 0.11, 0.22)),
    "undo": Effect(INTERFACE, lambda: tone(0.16, "E5", "B4", "G4") * swell(0.16, 1, 0.5, 0.8, 0.5, 0.2)),
    "redo": Effect(INTERFACE, lambda: tone(0.16, "G4", "B4", "E5") * swell(0.16, 1, 0.5, 0.8, 0.5, 0.2)),
    "hint": Effect(INTERFACE + 2, lambda: room(tune(GLASS, "E6 B5 A6", 0.075, 0.5))),
    "start": Effect(NOTICE, lambda: room(tune(MARIMBA, "G4 A4 D5 G5", 0.08, 0.55))),
    # Color Lines
    "select": Effect(MOVE - 2, lambda: bubble(0.16, "A4", "A5", "B5", "B5")),
    "roll": Effect(REPEATED - 1, lambda: struck(MARIMBA, "D6", 0.035)),
    "appear": Effect(
        MOVE - 2,
        lambda: mix(*((i * 0.06, 1, bubble(0.11, f, f * 1.7)) for i, f in enumerate((330, 392, 494)))),
    ),
    "clear": Effect(EVENT - 1, clear),
    "clear-big": Effect(EVENT + 1, clear_big),
    **{f"combo-{step}": Effect(EVENT - 1, partial(combo, step)) for step in range(2, 7)},
    "blast": Effect(EVENT, blast),
    "crumble": Effect(MOVE, crumble),
    "thump": Effect(MOVE, thump),
    "heartbeat": Effect(MOVE - 1, heartbeat),
    "level-up": Effect(NOTICE + 1, level_up),
    "tumble": Effect(NOTICE, tumble),
    "step": Effect(
        REPEATED, lambda: mix((0, 1, struck(WOOD, 210, 0.07)), (0.008, 0.6, puff(0.06, 500, 1800, 0.008)))
    ),
    "warn": Effect(NOTICE - 1, warn),
    "crush": Effect(EVENT - 3, crush),
    "ping": Effect(
        NOTICE, lambda: room(mix(*((i * 0.17, 0.35**i, struck(PURE, "E6", 0.45)) for i in range(3))))
    ),
    # Gomoku and tic-tac-toe
    "stone": Effect(MOVE, stone),
    "cross": Effect(MOVE - 2, cross),
    "nought": Effect(MOVE - 2, lambda: pen(0.3, (1400, 2400, 1600, 2200), (0.8, 1, 0.7, 0.9, 0.7))),
    "strike": Effect(MOVE, strike),
    # Results
    "win": Effect(EVENT, win),
    "lose": Effect(EVENT - 2, lose),
    "draw": Effect(EVENT - 2, draw),
    "record": Effect(EVENT, record),
    "star-1": Effect(NOTICE, partial(star, "G5")),
    "star-2": Effect(NOTICE, partial(star, "B5")),
    "star-3": Effect(NOTICE + 1, partial(star, "D6")),
    "medal": Effect(EVENT - 2, medal),
    # Sea Battle
    "ship-lift": Effect(
        MOVE - 3, lambda: mix((0, 1, bubble(0.16, 230, 560)), (0.05, 0.3, drops(3, 0.2, 900, 1500)))
    ),
    "ship-drop": Effect(MOVE, lambda: mix((0, 1, knock(165, 0.22)), (0.01, 0.4, puff(0.3, 500, 2200, 0.04)))),
    "ship-turn": Effect(
        MOVE - 3, lambda: mix(*((i * 0.035, 1, struck(METAL, 560 + 60 * i, 0.045)) for i in range(4)))
    ),
    "fire": Effect(EVENT - 2, fire),
    "splash": Effect(EVENT - 3, splash),
    "hit": Effect(EVENT - 1, hit),
    "sink": Effect(EVENT, sink),
    # Playing with others
    "chat": Effect(
        INTERFACE + 2, lambda: mix((0, 0.8, bubble(0.08, "G5", "B5")), (0.07, 1, struck(PURE, "D6", 0.25)))
    ),
    "join": Effect(NOTICE - 2, lambda: room(tune(GLASS, "G4 D5", 0.14, 0.55))),
    "leave": Effect(NOTICE - 3, lambda: room(tune(PURE, "D5 G4", 0.14, 0.45))),
    "turn": Effect(NOTICE - 1, lambda: room(struck(BELL, "A5", 0.9))),
    "tick": Effect(
        INTERFACE + 1, lambda: mix((0, 1, struck(METAL, 1650, 0.04)), (0, 0.5, struck(PURE, "E5", 0.09)))
    ),
}
