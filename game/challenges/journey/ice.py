"""Page 5: other rules, and less to go on."""

from game.ai.cast import Rival
from game.challenges.challenge import Goal
from game.challenges.journey.stages import battle, board, fleet, gomoku, lines, page
from game.core.words import N_
from game.rules.fleet_puzzle import PuzzleOptions
from game.rules.lines import LinesOptions
from game.rules.sea_battle import SeaBattleOptions

PAGE = page(
    5,
    N_("The walrus’s ice"),
    Rival.WALRUS,
    N_("Cold water, sharp eyes."),
    N_("Well sailed, captain."),
    battle(
        N_("Broadside"),
        N_("Mark a cell for each ship you have afloat, then fire them all."),
        (11, 9, 7),
        SeaBattleOptions(7, (4, 3, 2), touching=True, salvo=True),
        "a1-a4 e7-g7 f1-g1",
        level="cadet",
    ),
    lines(
        N_("Snow blind"),
        N_("The next balls are hidden. Keep two lines growing."),
        (16, 15, 14),
        LinesOptions("none", size=7, colours=6, length=4),
        goal=Goal.LINES,
        target=5,
    ),
    gomoku(
        N_("One too many"),
        N_("Under the standard rule six in a row do not win."),
        (6, 5, 4),
        11,
        "c6 d6 e6 g6 h6 h7 h8 g4 c3 d3 e3",
        "h9 b6 d7 e4 f8 c4 g5 b3 j3 j4 j5",
        "standard",
        level="6",
    ),
    battle(
        N_("Pack ice"),
        N_("These ships may touch. Three hits in a row need not be one ship."),
        (3, 2, 1),
        SeaBattleOptions(7, (4, 3, 2), touching=True, extra_shot=False),
        "a1-d1 g4-g6 a6-a7",
        "c2-c5 d3-d5 e4-e5",
        "c4 d4 e4",
        level="admiral",
    ),
    lines(
        N_("Ice floes"),
        N_("Six balls make two squares, if one ball closes both."),
        (6, 5, 4),
        board("1.1.. 1...1 ...22 1..2. .1..2", shape="squares"),
    ),
    gomoku(
        N_("Parry and strike"),
        N_("Find the block that is also an attack."),
        (6, 5, 4),
        11,
        "e5 f6 g7 h5 d6 e6",
        "d4 c6 f4 e8 f8 g8",
        level="6",
    ),
    fleet(
        N_("Under the ice"),
        N_("A cell that every place of a ship would cover is a ship."),
        (None, 360, 180),
        PuzzleOptions(8, "medium", "a7-d7 a3-a5 c5-e5 d1-e1 g3-g4 d3 f7 g1", "a7 d1 g4"),
    ),
    lines(
        N_("Icebreaker"),
        N_("Build your lines where they break the most stones."),
        (20, 15, 11),
        board("....... ..1.2.. .#...#. 3..1..2 .#...#. ..3.1.. ...#...", colours=4, arrivals=2),
        goal=Goal.STONES,
    ),
    gomoku(
        N_("Playing White"),
        N_("Black leads. Block from the side where your own stones grow."),
        (8, 12, 16),
        15,
        "h8 i9 i7",
        "h9 g7",
        level="6",
        goal=Goal.HOLD,
    ),
    battle(
        N_("The Walrus’s match"),
        N_("Each ship you sink takes a shot from the enemy’s salvo."),
        (None, 11, 9),
        SeaBattleOptions(8, (4, 3, 3, 2), touching=True, salvo=True),
        "h1-h4 a8-c8 a2-a4 f8-g8",
        level="admiral",
    ),
)
