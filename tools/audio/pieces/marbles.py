"""Marbles: marimba and pizzicato strings in D major.

The theme bounces. A clarinet joins it and sings the middle, in B minor; then the players swap parts.
"""

from tools.audio.score import Part, Piece, Section, figure

OFFBEATS = "r:1 {0} r:.5 {1} r {1}"
STRIDE = "{0}:1 r:.5 {0} {1}:1 {2}"

# D | Em | A7 | D | D D7 | G E7/G#, and then one of two endings.
THEME = """
    F#5:.5 A5 r F#5 D5:.75 E5:.25 F#5:.5 r | G5:.5 B5 r G5 E5:1 r |
    E5:.5 G5 r E5 C#5:.75 D5:.25 E5:.5 G5 | F#5:.5 E5:.25 D5 E5:.5 F#5 A4:1 r |
    F#5:.5 A5 r F#5 D5:.75 E5:.25 F#5:.5 A5 | B5:.5 D6 r B5 G#5:.75 A5:.25 B5:.5 r |"""
CHORDS = """
    A3+F#4 A3+F#4 | B3+G4 B3+G4 | C#4+G4 C#4+G4 | D4+F#4 D4+F#4 | D4+F#4 C4+F#4 | B3+G4 D4+E4 |"""
BASS = "D2 A2 F#2 | E2 B2 G2 | A2 E2 C#2 | D2 F#2 A2 | D2 A2 F#2 | G2 G#2 E2 |"

# Ends D/A Bm | E7 A
CHORDS_OPEN = figure(OFFBEATS, CHORDS + "D4+F#4 D4+F#4") + "| r:1 D4+G#4 C#4+A4 r"
BASS_OPEN = figure(STRIDE, BASS + "A2 B2 D2") + "| E2:1 E2 A2 C#2"
# Ends D/A A7 | D
CLOSED = {
    "melody": THEME + "A5:.5 F#5 r D5 G5:.75 F#5:.25 E5:.5 C#5 | D5:1 A4 F#4+D5 r",
    "harmony": figure(OFFBEATS, CHORDS + "D4+F#4 C#4+G4") + "| D4+F#4:1 r A3+F#4 r",
    "bass": figure(STRIDE, BASS + "A2 A1 A2") + "| D2:1 A2 D2 r",
    "counter": """
        A4:2 F#4:1 A4 | B4:2 r:.5 B4 A4 G4 | G4:3 E4:1 | D4:2 r:.5 F#4 G4 G#4 |
        A4:2 C5 | B4:2 D5 | D5:1 A4 G4:2 | F#4:3 r:1""",
}

QUESTION = Section(
    "A",
    "55555665",
    {
        "melody": THEME + "A5:.5 F#5 r D5 B4:.75 C#5:.25 D5:.5 F#5 | E5:.5 G#5 B5 G#5 A5:1 r",
        "harmony": CHORDS_OPEN,
        "bass": BASS_OPEN,
    },
)

ANSWER = Section("A'", "55556765", CLOSED)

# Bm | F#m | G | D/F# | Em | F#7 Bm | G E7/G# | A7sus4 A7
MIDDLE = Section(
    "B",
    "44445675",
    {
        "clarinet": """
            D5:1.5 C#5:.5 B4:1 F#5 | C#5:3 r:1 | B4:1.5 A4:.5 G4:1 D5 | A4:3 r:1 |
            G4:1 B4 E5:1.5 D5:.5 | C#5:1 E5 D5 F#5 | G5:1.5 F#5:.5 E5:1 D5 | D5:2 C#5:1 r""",
        "melody": """
            r:4 | r:1.5 A5:.5 C#6 r A5 F#5 | r:4 | r:1.5 F#5:.5 A5 r F#5 D5 |
            r:4 | r | r | r:2 A5:.25 G5 E5 C#5 A4:.5 G4""",
        "low marimba": figure(
            "{0}:.5 {1} {2} {1} {3} {4} {5} {4}",
            """
            F#3 B3 D4 F#3 B3 D4 | F#3 A3 C#4 F#3 A3 C#4 | G3 B3 D4 G3 B3 D4 | F#3 A3 D4 F#3 A3 D4 |
            G3 B3 E4 G3 B3 E4 | F#3 A#3 E4 F#3 B3 D4 | G3 B3 D4 G#3 B3 E4 | A3 D4 G4 A3 C#4 E4""",
        ),
        "bass": figure("{0}:2 {1}", "B1 D2 | F#2 A2 | G2 B2 | F#2 D2 | E2 E2 | F#2 B2 | G2 G#2 | A2 A1"),
    },
)

SWAP = Section(
    "A''",
    "44445565",
    {
        "pizzicato": """
            F#4:.5 A4 r F#4 D4:.75 E4:.25 F#4:.5 r | G4:.5 B4 r G4 E4:1 r |
            E4:.5 G4 r E4 C#4:.75 D4:.25 E4:.5 G4 | F#4:.5 E4:.25 D4 E4:.5 F#4 A3:1 r |
            F#4:.5 A4 r F#4 D4:.75 E4:.25 F#4:.5 A4 | B4:.5 D5 r B4 G#4:.75 A4:.25 B4:.5 r |
            A4:.5 F#4 r D4 B3:.75 C#4:.25 D4:.5 F#4 | E4:.5 G#4 B4 G#4 A4:1 r""",
        "low marimba": """
            r:1 D5+F#5 r A4+D5 | r B4+E5 r:.5 B5:.25 A5 G5:.5 E5 | r:1 C#5+G5 r A4+C#5 |
            r A4+D5 r:.5 A5:.25 G5 F#5:.5 D5 | r:1 D5+F#5 r C5+F#5 | r B4+G5 r D5+E5 |
            r D5+F#5 r B4+D5 | r D5+G#5 C#5+A5 E5:.5 G5""",
        "bass": BASS_OPEN,
    },
)

RETURN = Section("A'", "66667764", CLOSED)

PIECE = Piece(
    "marbles",
    tempo=104,
    metre=4,
    reverb=1.3,
    parts={
        "melody": Part(12, ("A2", "C7"), 0, pan=0.1, hold=1.5),
        "low marimba": Part(12, ("A2", "C7"), -6, pan=0.3, hold=1.5, velocity=62),
        "pizzicato": Part(45, ("G3", "C6"), -0.5, pan=-0.2, cents=-15),
        "harmony": Part(45, ("C3", "C6"), -6.5, pan=-0.35, velocity=66, cents=-15),
        "clarinet": Part(71, ("D3", "G6"), 0, pan=-0.15, hold=0.98, sustained=True),
        "counter": Part(71, ("D3", "G6"), -6.5, pan=0.35, hold=0.97, velocity=64, sustained=True),
        "bass": Part(32, ("E1", "G3"), -6, hold=0.8, cents=14),
    },
    form=(QUESTION, ANSWER, MIDDLE, SWAP, RETURN),
)
