"""Slate and Shell: koto and harp on the five notes of A minor, with a flute's middle in C major."""

from tools.audio.score import Part, Piece, Section, figure

RIPPLE = "{0}:.5 {1} {2} {1} {3}:1 {2}"

# Am | Fmaj7 | C | G | Am | Dm7, and then one of two endings.
THEME = """
    A4:1 C5:.5 D5 E5:1.5 G5:.5 | E5:1 D5:.5 C5 A4:2 | G4:1 A4:.5 C5 E5:1.5 C5:.5 | D5:3 r:1 |
    A4:1 C5:.5 D5 E5:1 A5 | A5:.5 G5 E5 D5 C5:1 D5 |"""
HARP = "A2 E3 A3 C4 | F2 C3 A3 E4 | C3 G3 C4 E4 | G2 D3 G3 B3 | A2 E3 A3 C4 | D3 A3 C4 F4"

# Ends F G | Am
CLOSED = {
    "melody": THEME + "C5:1 A4 D5 G4 | A4:3 r:1",
    "harp": figure(RIPPLE, HARP) + "| F2:.5 C3 A3:1 G2:.5 D3 B3:1 | A2:.5 E3 A3 C4 E4:2",
    "bass": "A1:4 | F2 | C2 | G2 | A2 | D2 | F2:2 G2 | A1:4",
    "strings": "C4+E4:4 | A3+E4 | G3+E4 | B3+D4 | C4+E4 | A3+F4 | A3+C4:2 B3+D4 | A3+C4:4",
}

# Ends F | Em
QUESTION = Section(
    "A",
    "44445543",
    {
        "melody": THEME + "C5:1.5 A4:.5 C5:1 D5 | E5:3 r:1",
        "harp": figure(RIPPLE, HARP + "| F2 C3 F3 A3 | E2 B2 G3 B3"),
    },
    easing=0.1,
)

ANSWER = Section("A'", "45556654", CLOSED, easing=0.1)

# F | G | Em | Am | Dm | G | C F | Em
MIDDLE = Section(
    "B",
    "55656764",
    {
        "flute": """
            A5:2 G5:1 F5 | G5:1.5 A5:.5 B5:1 D6 | B5:2 G5:1 E5 | A5:3 r:1 |
            F5:1.5 G5:.5 A5:1 C6 | D6:1.5 C6:.5 B5:1 G5 | C6:1 G5 A5 F5 | E5:3 r:1""",
        "melody": "r:4 | r | r | r:2 E5:.5 D5 C5 A4 | r:4 | r | r | r:2 B4:.5 A4 G4 E4",
        "harp": figure(
            "{0}:.5 {1} {2} {3} {4} {5} {6}:1",
            """
            F3 A3 C4 F4 A4 F4 C4 | G3 B3 D4 G4 B4 G4 D4 | E3 G3 B3 E4 G4 E4 B3 | A3 C4 E4 A4 E4 C4 A3 |
            D3 A3 D4 F4 A4 F4 D4 | G3 B3 D4 G4 B4 G4 D4 | C3 G3 C4 E4 F3 A3 C4 | E3 G3 B3 E4 B3 G3 E3""",
        ),
        "bass": "F2:4 | G2 | E2 | A2 | D2 | G2 | C2:2 F2 | E2:4",
        "strings": "A3+C4:4 | B3+D4 | B3+E4 | C4+E4 | A3+F4 | B3+D4 | G3+E4:2 A3+F4 | G3+E4:4",
    },
    easing=0.25,
)

RETURN = Section(
    "A''",
    "55666543",
    CLOSED
    | {
        "counter": """
            r:4 | r:2 C6:1 A5 | G5:4 | r:1 G5:.5 A5 B5:1 D6 | C6:4 | A5:2 F5 | A5:2 B5 | A5:3 r:1""",
    },
    easing=0.2,
)

PIECE = Piece(
    "slate-and-shell",
    tempo=76,
    metre=4,
    reverb=2.0,
    parts={
        "melody": Part(107, ("D3", "C6"), 0, pan=0.1, hold=1.4, velocity=66),
        "flute": Part(73, ("C4", "C7"), -0.5, pan=-0.15, hold=0.98, sustained=True),
        "counter": Part(73, ("C4", "C7"), -8, pan=0.35, hold=0.98, velocity=62, sustained=True),
        "harp": Part(46, ("C1", "G7"), -4, pan=-0.3, hold=2.5, velocity=62),
        "strings": Part(49, ("C3", "C6"), -11, pan=0.25, sustained=True),
        "bass": Part(32, ("E1", "G3"), -9, hold=0.95, velocity=64, cents=14),
    },
    form=(QUESTION, ANSWER, MIDDLE, RETURN),
)
