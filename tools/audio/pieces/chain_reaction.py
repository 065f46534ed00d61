"""Chain Reaction: vibraphone, electric piano, bass and drums, quick and syncopated, in C major.

A square wave takes the middle, in A minor and in long notes, and stays for the theme's return.
"""

from tools.audio.score import Part, Piece, Section, figure

STABS = "r:.5 {0} r {0} r:1 {1}:.5 r"
BOUNCE = "{0}:1 r:.5 {0} {1}:1 {2}:.5 {1}"

# On the drum kit C2 is the bass drum, C#2 the rim, D2 the snare and F#2 the hi-hat.
BEAT = "C2+F#2:.5 F#2 D2+F#2 C2+F#2 C2+F#2 F#2 D2+F#2 F#2 |"
HALF_TIME = "C2+F#2:.5 F#2 F#2 C2+F#2 C#2+F#2 F#2 F#2 F#2 |"
FILL = "C2+F#2:.5 F#2 D2+F#2 C2 D2 D2:.25 D2 D2:.5 D2"

# C | A7 | Dm7 | G7 | C C7 | F Fm, and then one of two endings.
THEME = """
    G4:.5 C5 E5 G5:1 E5:.5 G5 A5 | G5:1 E5:.5 C#5:1 A4:.5 r:1 |
    A4:.5 D5 F5 A5:1 F5:.5 A5 C6 | B5:1 G5:.5 F5:1 D5:.5 r:1 |
    E5:.5 G5 C6 G5:1 Bb5 G5:.5 | A5:.5 C6 A5 F5 Ab5:1.5 F5:.5 |"""
CHORDS = """
    G3+C4+E4 G3+C4+E4 | G3+C#4+E4 G3+C#4+E4 | A3+C4+F4 A3+C4+F4 | G3+B3+F4 G3+B3+F4 |
    G3+C4+E4 Bb3+C4+E4 | A3+C4+F4 Ab3+C4+F4 |"""
BASS = "C2 G2 E2 | A1 E2 C#2 | D2 A2 F2 | G1 D2 B1 | C2 E2 G2 | F2 Ab2 F2 |"

# Ends Em A7 | D7 G7
OPEN = {
    "melody": THEME + "G5:.5 E5 r B4 C#5 E5 G5 A5 | F#5:.5 A5 r D5 G5:1 r",
    "piano": figure(STABS, CHORDS + "G3+B3+E4 G3+C#4+E4 | F#3+C4+D4 F3+B3+D4"),
    "bass": figure(BOUNCE, BASS + "E2 A1 C#2 | D2 G1 B1"),
    "drums": 7 * BEAT + FILL,
}
# Ends C/G G7 | C
CLOSED = {
    "melody": THEME + "E5:.5 G5 r E5 D5 F5 r B4 | C5:1 G5:.5 E5 C5:1 r",
    "piano": figure(STABS, CHORDS + "G3+C4+E4 G3+B3+F4 | G3+C4+E4 G3+C4+E4"),
    "bass": figure(BOUNCE, BASS + "G2 G1 B1") + "| C2:1 G2:.5 E2 C2:1 r:.5 B1",
    "drums": 7 * BEAT + FILL,
}
RIPOSTE = """
    r:4 | r:2.5 C#5:.5 E5 G5 | r:4 | r:2.5 B4:.5 D5 F5 | C5:2 E5 | F5 C5 |"""

QUESTION = Section("A", "55555665", OPEN)

ANSWER = Section("A'", "55566765", CLOSED | {"counter": RIPOSTE + "C5:2 B4:1 G4 | E4:2 r"})

# Am | F | G | C | Am | F, and then one of two endings.
SONG = "E5:3 A4:1 | C5:1.5 D5 C5:1 | B4:1.5 D5 G5:1 | E5:3 r:1 | E5:3 A5:1 | A5:1.5 G5 F5:1 |"
HELD = "{0}:1.5 {0}:2.5"
MIDDLE_CHORDS = "A3+C4+E4 | A3+C4+F4 | G3+B3+D4 | G3+C4+E4 | A3+C4+E4 | A3+C4+F4 |"

# Ends Dm | E7
MIDDLE = Section(
    "B",
    "44445555",
    {
        "square": SONG + "F5:1.5 E5 D5:1 | E5:2 G#4:1 B4",
        "melody": "r:4 | r | r | r:2 G5:.5 C6 G5 E5 | r:4 | r | r | r:2 B5:.5 G#5 E5 D5",
        "piano": figure(HELD, MIDDLE_CHORDS + "A3+D4+F4 | G#3+D4+E4"),
        "bass": figure("{0}:1.5 {0} {1}:1", "A1 E2 | F2 C2 | G2 B1 | C2 B1 | A1 E2 | F2 C2 | D2 F2 | E2 G#1"),
        "drums": 7 * HALF_TIME + FILL,
    },
)

# Ends D7 | G7
BUILD = Section(
    "B'",
    "55666777",
    {
        "square": SONG + "F#5:1.5 A5 C6:1 | B5:2 r",
        "runs": figure(
            "{0}:.5 {1} {2} {0} {1} {2} {1} {0}",
            "A4 C5 E5 | F4 A4 C5 | G4 B4 D5 | G4 C5 E5 | A4 C5 E5 | A4 C5 F5 | A4 D5 F#5 | B4 D5 F5",
        ),
        "piano": figure(HELD, MIDDLE_CHORDS + "A3+C4+F#4 | G3+B3+F4"),
        "bass": figure(
            "{0}:.5 {1} {0} {1} {0} {1} {0} {1}",
            "A1 A2 | F1 F2 | G1 G2 | C2 C3 | A1 A2 | F1 F2 | D2 D3 | G1 G2",
        ),
        "drums": 7 * BEAT + FILL,
    },
)

RETURN = Section("A''", "66666776", OPEN | {"counter": RIPOSTE + "B4:2 A4 | A4 B4:1 r"})

FINALE = Section("A'", "77777765", CLOSED | {"counter": CLOSED["melody"]})

PIECE = Piece(
    "chain-reaction",
    tempo=144,
    metre=4,
    reverb=1.0,
    parts={
        "melody": Part(11, ("F3", "F6"), 0, pan=0.1, hold=0.9, velocity=88),
        "runs": Part(11, ("F3", "F6"), -7, pan=0.35, hold=0.8, velocity=68),
        "square": Part(80, ("C3", "C7"), -1.5, pan=-0.1, hold=0.92, velocity=66, sustained=True),
        "counter": Part(80, ("C3", "C7"), -9, pan=0.35, hold=0.8, velocity=60),
        "piano": Part(4, ("E2", "E6"), -6.5, pan=-0.35, hold=0.8, velocity=70),
        "bass": Part(33, ("E1", "G3"), -5, hold=0.75),
        "drums": Part(0, ("B1", "A5"), -8, velocity=70, drums=True),
    },
    form=(QUESTION, ANSWER, MIDDLE, BUILD, RETURN, FINALE),
)
