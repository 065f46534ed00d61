"""Harbour Waltz: accordion, guitar and viola in E minor, with a middle in G major and in thirds."""

from tools.audio.score import Part, Piece, Section, figure

OOM = "{0}:2 r:1"
PAH_PAH = "r:1 {0} {0}"

# Em | Em | Am | Am | D7 | D7/A | G | B7 | Em | E7/D | Am/C | Am | Em/B, and then one of three endings.
THEME = """
    E5:1.5 F#5:.5 G5:1 | B4:2 E5:1 | C5:1.5 D5:.5 E5:1 | A4:3 |
    D5:1.5 E5:.5 F#5:1 | A5:1 G5 F#5 | G5:2 E5:1 | F#5:2 r:1 |
    E5:1.5 F#5:.5 G5:1 | B5:2 G#5:1 | A5:1.5 B5:.5 C6:1 | E5:2 A5:1 | G5:1.5 F#5:.5 E5:1 |"""
CHORDS = """
    G3+B3+E4 | G3+B3+E4 | A3+C4+E4 | A3+C4+E4 | A3+C4+F#4 | A3+C4+D4 | G3+B3+D4 | A3+B3+D#4 |
    G3+B3+E4 | G#3+B3+E4 | A3+C4+E4 | A3+C4+E4 | G3+B3+E4 |"""
BASS = """
    E2:2 r:1 | G2:2 r:1 | A2:2 r:1 | E2:2 r:1 | D2:2 r:1 | A2:2 r:1 | G2:2 r:1 | B2:1 B1 D#2 |
    E2:2 r:1 | D3:2 r:1 | C3:2 r:1 | A2:2 r:1 | B2:2 r:1 |"""
COUNTER = """
    G4:3 | G4:1 F#4 E4 | E4:3 | C4:1 E4 G4 | F#4:3 | C5:1 B4 A4 | B4:3 | A4:2 F#4:1 |
    G4:3 | E4:1 G#4 B4 | C5:2 A4:1 | E4:1 A4 C5 | B4:3 | A4:3 | G4:1 B4 G4 |"""
CLOSE = "F#5:1 B4 D#5 | E5:3 |"

# Ends C | F#m7b5/A | B7
QUESTION = Section(
    "A",
    "4444555456665544",
    {
        "melody": THEME + "C5:1 E5 G5 | F#5:2 E5:1 | D#5:2 r:1",
        "harmony": figure(PAH_PAH, CHORDS + "G3+C4+E4 | F#3+C4+E4 | F#3+A3+D#4"),
        "bass": BASS + "C3:2 r:1 | A2:2 r:1 | B2:1 A2 F#2",
    },
)

# Ends B7 | Em | D7
ANSWER = Section(
    "A'",
    "5555666567766555",
    {
        "melody": THEME + CLOSE + "r:1 A4 C5",
        "counter": COUNTER + "F#4:2 A4:1",
        "harmony": figure(PAH_PAH, CHORDS + "A3+B3+D#4 | G3+B3+E4 | A3+C4+F#4"),
        "bass": BASS + "B1:2 r:1 | E2:2 r:1 | D2:1 E2 F#2",
    },
    easing=0.1,
)

# G | G | C | G/B | Am | D7 | G | D | G | B7 | Em | C | G/D | D7 | G | B7
MIDDLE = Section(
    "B",
    "6665566567766654",
    {
        "melody": """
            B4+D5:1 D5+G5 G5+B5 | G5+B5:2 F#5+A5:1 | E5+G5:1 C5+E5 E5+G5 | B4+D5:3 |
            C5:.5 B4 C5 E5 A5:1 | F#5:.5 E5 F#5 A5 C6:1 | G5+B5:2 D5+G5:1 | F#5+A5:2 r:1 |
            B4+D5:1 D5+G5 G5+B5 | F#5+B5:2 D#5+A5:1 | E5+G5:1 G5+B5 E5+G5 | C5+E5:3 |
            D5:.5 C#5 D5 G5 B5:1 | A5:.5 G5 F#5 E5 F#5:1 | B4+G5:3 | A4+F#5:1 B4 D#5""",
        "counter": """
            G4:3 | D4 | E4 | G4:1 F#4 G4 | E4:3 | A4 | B4 | A4:1 G4 F#4 |
            G4:3 | F#4 | G4 | G4:1 E4 A4 | B4:3 | C5 | B4:1 G4 D4 | D#4:2 F#4:1""",
        "harmony": figure(
            "r:.5 {0} {1} {2} {1} {0}",
            """
            G3 B3 D4 | G3 B3 D4 | G3 C4 E4 | G3 B3 D4 | A3 C4 E4 | F#3 C4 D4 | G3 B3 D4 | F#3 A3 D4 |
            G3 B3 D4 | A3 B3 D#4 | G3 B3 E4 | G3 C4 E4 | G3 B3 D4 | F#3 C4 D4 | G3 B3 D4 | F#3 A3 D#4""",
        ),
        "bass": figure(OOM, "G2 | B2 | C3 | B2 | A2 | D2 | G2 | D2 | G2 | B1 | E2 | C2 | D2 | D2 | G2 | B1"),
    },
    easing=0.3,
)

# Ends B7 | Em | B7
RETURN = Section(
    "A''",
    "6666777678876543",
    {
        "melody": THEME + CLOSE + "r:2 B4:.5 D#5",
        "counter": COUNTER + "F#4:3",
        "strings": """
            G3+B3:3 | G3+B3 | A3+C4 | A3+C4 | F#3+C4 | A3+D4 | B3+D4 | B3+D#4 |
            G3+B3 | G#3+B3 | A3+C4 | A3+E4 | G3+E4 | F#3+D#4 | G3+E4 | A3+D#4""",
        "harmony": figure(PAH_PAH, CHORDS + "A3+B3+D#4 | G3+B3+E4 | A3+B3+D#4"),
        "bass": BASS + "B1:2 r:1 | E2:2 r:1 | B1:2 r:1",
    },
    easing=0.15,
)

PIECE = Piece(
    "harbour-waltz",
    tempo=132,
    metre=3,
    reverb=1.6,
    parts={
        "melody": Part(21, ("F3", "A6"), 0, hold=0.95, sustained=True),
        "counter": Part(41, ("C3", "E6"), -6, pan=0.4, hold=1.01, velocity=66, sustained=True),
        "strings": Part(49, ("C3", "C6"), -11, pan=0.2, sustained=True),
        "harmony": Part(24, ("E2", "B5"), -5.5, pan=-0.35, hold=0.85, velocity=64),
        "bass": Part(32, ("E1", "G3"), -6, hold=0.9, cents=14),
    },
    form=(QUESTION, ANSWER, MIDDLE, RETURN),
)
