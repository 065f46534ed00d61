"""Squared Paper: piano and strings in G major.

The piano asks, then answers with the cello. The violins take the middle, in E minor, and stay for the return.
"""

from tools.audio.score import Part, Piece, Section, figure

QUAVERS = "{0}:.5 {1} {2} {1} {3} {4} {5} {6}"

# G | C | Am Em/G | D7/F# D | G | Cmaj7, and then one of two endings.
THEME = """
    B4:.5 D5 G5:1.5 F#5:.5 D5:1 | E5:1.5 D5:.5 E5:2 | A4:.5 C5 E5:1.5 D5:.5 B4:1 | C5:1.5 B4:.5 A4:2 |
    B4:.5 D5 G5:1.5 F#5:.5 D5:1 | B5:1.5 A5:.5 G5:1 E5 |"""
LEFT = """
    G2 D3 B3 G3 B3 D4 B3 | C3 G3 E4 C3 G3 C4 G3 | A2 E3 C4 G2 E3 B3 E3 | F#2 D3 A3 D2 A2 F#3 A3 |
    G2 D3 B3 B2 G3 D4 G3 | C3 G3 E4 C3 G3 E4 C4 |"""
# G/D D7 | G
CLOSE = "D5:1 G5:.5 B4 C5:1 A4 | A4:1 G4:3"
LEFT_CLOSED = figure(QUAVERS, LEFT + "D3 G3 B3 D2 A2 F#3 C4") + "| G2:.5 D3 B3 D3 G3 B3 D4:1"
STRINGS_CLOSED = """
    B3+D4:4 | C4+E4 | C4+E4:2 B3+E4 | A3+D4:4 | B3+D4 | G3+E4 | B3+D4:2 A3+C4 | G3+B3:4"""
BASS_CLOSED = "G2:4 | C3 | A2:2 G2 | F#2 D2 | G2 B2 | C3:4 | D3:2 D2 | G2:4"

# Ends G/B Am7 | G/D D7
QUESTION = Section(
    "A",
    "44445654",
    {
        "melody": THEME + "D5:1 G5:.5 B4 C5:1 E5 | B4:2 A4",
        "left hand": figure(QUAVERS, LEFT + "B2 G3 D4 A2 E3 C4 G3 | D3 G3 B3 D2 A2 F#3 C4"),
        "harmony": "r:4 | r | r | r | B3+D4 | C4+E4 | D4+G4:2 C4+E4 | B3+D4 A3+D4",
        "bass": "r:4 | r | r | r | G2:2 B2 | C3:4 | B2:2 A2 | D3 D2",
    },
    easing=0.08,
)

ANSWER = Section(
    "A'",
    "55556654",
    {
        "melody": THEME + CLOSE,
        "left hand": LEFT_CLOSED,
        "counter": """
            D4:3 B3:1 | C4:2 G3:.5 A3 B3 C4 | E4:4 | D4:2 F#4:.5 E4 D4 C4 |
            B3:3 D4:1 | E4:3 G4:1 | G4:2 F#4 | G4:2 D4:1 B3""",
        "bass": BASS_CLOSED,
    },
    easing=0.08,
)

# Em | Bm/D | C | G/B | Am | B7 Em | Cmaj7 A7/C# | Dsus4 D7
MIDDLE = Section(
    "B",
    "55556775",
    {
        "violins": """
            B4:2 E5:1 G5 | F#5:3 D5:1 | G4:2 C5:1 E5 | D5:3 B4:1 |
            C5:1 E5 A5:1.5 G5:.5 | F#5:1 A5 G5 B5 | B5:1.5 G5:.5 A5:1 E5 | G5:2 F#5:1.5 r:.5""",
        "melody": """
            r:4 | r:1 F#5:.5 B5 D6:1 B5 | r:4 | r:1 D5:.5 G5 B5:1 G5 |
            r:4 | r | r | r:2 A5:.5 F#5 D5 C5""",
        "left hand": figure(
            QUAVERS,
            """
            E3 B3 G4 E3 B3 E4 B3 | D3 B3 F#4 D3 B3 D4 B3 | C3 G3 E4 C3 G3 C4 G3 | B2 G3 D4 B2 G3 B3 G3 |
            A2 E3 C4 A2 E3 C4 E4 | B2 A3 D#4 E3 B3 E4 B3 | C3 G3 E4 C#3 A3 E4 G4 | D3 A3 D4 D3 A3 C4 A3""",
        ),
        "harmony": """
            E4+G4:4 | D4+F#4 | C4+E4 | D4+G4 | E4+A4 | D#4+A4:2 E4+G4 | E4+G4:4 | D4+A4:2 C4+A4""",
        "bass": "E2:4 | D2 | C2 | B1 | A1 | B1:2 E2 | C2 C#2 | D2:4",
    },
    easing=0.2,
)

RETURN = Section(
    "A''",
    "66656753",
    {
        "melody": THEME + CLOSE,
        "left hand": LEFT_CLOSED,
        "descant": """
            G5:1 B5:3 | G5:2 G5:.5 A5 B5 C6 | C6:2 G5 | A5:2 F#5:1 C6 |
            B5:2 D6 | E6:2 C6 | B5:2 A5:1 F#5 | G5:4""",
        "harmony": STRINGS_CLOSED,
        "bass": BASS_CLOSED,
    },
    easing=0.25,
)

PIECE = Piece(
    "squared-paper",
    tempo=72,
    metre=4,
    reverb=2.4,
    parts={
        "melody": Part(0, ("A0", "C8"), 0, pan=0.1, hold=1.04, velocity=70),
        "left hand": Part(0, ("A0", "C8"), -5, pan=-0.15, velocity=56, pedal=2),
        "violins": Part(48, ("G3", "A6"), 0, pan=-0.2, hold=1.03, sustained=True),
        "descant": Part(49, ("G3", "A6"), -9, pan=-0.35, hold=1.03, sustained=True),
        "counter": Part(42, ("C2", "A4"), -5, pan=0.35, hold=1.02, sustained=True),
        "harmony": Part(49, ("C3", "C6"), -10, pan=0.25, sustained=True),
        "bass": Part(48, ("E1", "G3"), -10, sustained=True),
    },
    form=(QUESTION, ANSWER, MIDDLE, RETURN),
)
