"""Page 6: renju, and all of it together."""

from game.ai.cast import Rival
from game.challenges.challenge import Goal
from game.challenges.journey.stages import battle, board, fleet, gomoku, lines, page
from game.core.words import N_
from game.rules.fleet_puzzle import PuzzleOptions
from game.rules.lines import LinesOptions
from game.rules.sea_battle import SeaBattleOptions

PAGE = page(
    6,
    N_("The owl’s tower"),
    Rival.OWL,
    N_("Whoo has come so far?"),
    N_("I have nothing left to teach you."),
    gomoku(
        N_("The forbidden fork"),
        N_("In renju Black may not make two threes. A four and a three are allowed."),
        (5, 4, 3),
        15,
        "g8 h8 i9 i10 f5 g5 h5 j6 k7",
        "e5 j10 g7 g10 k9 f9 h12 m5 e11",
        "renju",
        level="7",
    ),
    lines(
        N_("The pole star"),
        N_("Three lines, and one ball to end them all."),
        (6, 5, 4),
        board("...5... ...5..5 .5..... 55..... ....5.. 5...... ...5..5"),
    ),
    gomoku(
        N_("Where Black cannot go"),
        N_("Make a four whose only block is forbidden to Black."),
        (4, 3, 2),
        15,
        "f8 g8 h9 h10 f10 l7",
        "g9 i7 j6 f7 i10",
        "renju",
        level="7",
    ),
    fleet(
        N_("What if?"),
        N_("Try a ship in your head. If a count breaks, it is not there."),
        (None, 480, 240),
        PuzzleOptions(8, "hard", "f1-f4 b5-b7 d4-d6 f8-g8 h3-h4 a2 c2 f6", "d6 f6"),
    ),
    lines(
        N_("The great hall"),
        N_("A wide board and four balls a turn. Give each colour a corner."),
        (15, 13, 12),
        LinesOptions(size=11, arrivals=4),
        goal=Goal.LINES,
        target=3,
    ),
    gomoku(
        N_("The winding stair"),
        N_("Each four lays a stone for the next. See the top before you climb."),
        (9, 7, 6),
        15,
        "d4 e4 f4 g6 g7 i8 j8 l7 m6 j11 k11 l12",
        "c4 g9 f8 n5 j7 e6 h7 l10 g3 c11 d11 e11",
        level="7",
    ),
    battle(
        N_("Needles in the dark"),
        N_("Sink the big ships first: their rings show where the boats are not."),
        (14, 11, 8),
        SeaBattleOptions(7, (4, 3, 2, 1, 1)),
        "a1-a4 e7-g7 g1-g2 d3 b7",
        level="captain",
        goal=Goal.SINK,
        target=4,
    ),
    lines(
        N_("The last riddle"),
        N_("A stone, a joker and a bomb. Each has one job."),
        (7, 6, 5),
        board("3#2..a #.2..* 1..... 1...4. .....# 1..2.."),
    ),
    gomoku(
        N_("Threes before fours"),
        N_("Open threes force too. Keep your fours for the end."),
        (9, 7, 6),
        15,
        "h8 i8 h9 j10",
        "g7 j7 h11 f10",
        level="7",
    ),
    gomoku(
        N_("The Owl’s match"),
        N_("Renju, with a head start. Never give up the lead."),
        (None, 18, 11),
        15,
        "h8 i9",
        "h9 e12",
        "renju",
        level="7",
    ),
)
