"""Open Road: a walking tune in F major for flute and guitar. A horn sings the middle, in D minor.

It is in six-eight, and a beat here is a quaver.
"""

from tools.audio.score import Part, Piece, Section, figure

PICKING = "{0}:1 {1} {2} {3} {4} {5}"
STEPS = "{0}:3 {1}"

# F | Bb | F/A | C | Dm | Bb, and then one of two endings.
THEME = """
    C5:2 F5:1 A5:2 G5:1 | F5:2 D5:1 Bb4:2 D5:1 | C5:2 F5:1 A5 G5 F5 | G5:5 r:1 |
    A5:2 F5:1 D5 E5 F5 | Bb5:2 A5:1 G5:2 F5:1 |"""
GUITAR = """
    F3 A3 C4 F4 C4 A3 | F3 Bb3 D4 F4 D4 Bb3 | F3 A3 C4 F4 C4 A3 | G3 C4 E4 G4 E4 C4 |
    F3 A3 D4 F4 D4 A3 | F3 Bb3 D4 F4 D4 Bb3 |"""
BASS = "F2 C2 | Bb1 D2 | A1 F2 | C2 E2 | D2 A2 | Bb2 Bb1 |"

# Ends Gm G7 | C
OPEN = {
    "guitar": figure(PICKING, GUITAR + "G3 Bb3 D4 G3 B3 D4 | G3 C4 E4 G4 E4 C4"),
    "bass": figure(STEPS, BASS + "G2 B1 | C2 E2"),
}
# Ends F/C C7 | F
CLOSED = {
    "melody": THEME + "A5:2 F5:1 G5:2 E5:1 | F5:5 r:1",
    "counter": "A4:6 | Bb4:3 F4 | A4:3 C5 | E5:2 D5:1 C5:2 Bb4:1 | A4:6 | D5:3 Bb4 | C5:3 Bb4 | A4:5 r:1",
    "guitar": figure(PICKING, GUITAR + "A3 C4 F4 G3 Bb3 E4 | F3 A3 C4 F4 C4 A3"),
    "bass": figure(STEPS, BASS + "C2 C2 | F2 C2"),
}

QUESTION = Section("A", "44555654", OPEN | {"melody": THEME + "G5:2 Bb5:1 A5 G5 F5 | E5:3 G5:2 r:1"})

ANSWER = Section("A'", "55566654", CLOSED)

# Dm | Am | Bb | F | Gm | Dm, and then one of two endings.
CALL = "D4:3 F4:2 A4:1 | A4:3 E4 | F4:3 G4:2 Bb4:1 | A4:5 r:1 | Bb4:3 A4:2 G4:1 | F4:3 E4:2 D4:1 |"
STRUM = "{0}:2 {0}:1 {0}:3"
MIDDLE_CHORDS = "D3+F3+A3 | E3+A3+C4 | F3+Bb3+D4 | F3+A3+C4 | G3+Bb3+D4 | D3+F3+A3 |"
MIDDLE_BASS = "D2 A2 | A1 C2 | Bb1 D2 | F2 A2 | G2 Bb1 | D2 A1 |"

# Ends Bb | A
MIDDLE = Section(
    "B",
    "44555544",
    {
        "horn": CALL + "D4:2 F4:1 G4:2 F4:1 | E4:5 r:1",
        "melody": "r:6 | r | r | r:3 C6:1 A5 F5 | r:6 | r | r | r:3 A5:1 E5 C#5",
        "guitar": figure(STRUM, MIDDLE_CHORDS + "D3+F3+Bb3 | E3+A3+C#4"),
        "bass": figure(STEPS, MIDDLE_BASS + "Bb1 G2 | A2 A1"),
    },
)

# Ends G7 | C7
CLIMB = Section(
    "B'",
    "55666776",
    {
        "horn": CALL + "D4:2 G4:1 B4:3 | C5:3 Bb4:2 r:1",
        "descant": """
            F5:2 E5:1 D5:3 | C5:2 E5:1 A5:3 | D6:2 C6:1 Bb5:3 | C6:2 A5:1 F5:3 |
            D5:2 G5:1 Bb5:3 | A5:6 | B5:3 G5:2 F5:1 | E5:3 G5:1 E5 D5""",
        "guitar": figure(STRUM, MIDDLE_CHORDS + "F3+G3+B3 | E3+G3+C4"),
        "bass": figure(STEPS, MIDDLE_BASS + "G2 B1 | C2 E2"),
    },
    easing=0.25,
)

STRINGS = "A3+F4:6 | Bb3+F4 | C4+F4 | C4+E4 | A3+F4 | Bb3+D4 |"
RETURN = Section("A''", "66677766", {**QUESTION.lines, "strings": STRINGS + "Bb3+D4:3 B3+D4 | C4+E4:6"})

ARRIVAL = Section("A'", "77777654", CLOSED | {"strings": STRINGS + "A3+F4:3 Bb3+E4 | A3+F4:6"}, easing=0.1)

PIECE = Piece(
    "open-road",
    tempo=198,
    metre=6,
    reverb=1.6,
    parts={
        "melody": Part(73, ("C4", "C7"), 0, pan=0.1, hold=0.95, sustained=True),
        "descant": Part(73, ("C4", "C7"), -6, pan=0.3, hold=0.97, velocity=64, sustained=True),
        "horn": Part(60, ("F2", "F5"), 0, pan=-0.15, hold=0.98, velocity=70, sustained=True),
        "counter": Part(71, ("D3", "G6"), -7, pan=0.4, hold=0.97, velocity=64, sustained=True),
        "strings": Part(49, ("C3", "C6"), -11, pan=0.2, sustained=True),
        "guitar": Part(25, ("E2", "B5"), -6, pan=-0.35, hold=1.6, velocity=60),
        "bass": Part(32, ("E1", "G3"), -6.5, hold=0.85, cents=14),
    },
    form=(QUESTION, ANSWER, MIDDLE, CLIMB, RETURN, ARRIVAL),
)
