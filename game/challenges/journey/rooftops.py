"""Page 3: bombs, blocks, and two threats at once."""

from game.ai.cast import Rival
from game.challenges.challenge import Goal
from game.challenges.journey.stages import battle, board, fleet, gomoku, lines, page, tic_tac_toe
from game.core.words import N_
from game.rules.fleet_puzzle import PuzzleOptions
from game.rules.in_a_row import RowOptions
from game.rules.sea_battle import SeaBattleOptions

PAGE = page(
    3,
    N_("The cat’s rooftops"),
    Rival.CAT,
    N_("Mind your step up here."),
    N_("I let you win. Obviously."),
    lines(
        N_("Fireworks"),
        N_("A bomb in a line blows up all that is around it."),
        (7, 5, 3),
        board("....... 34..... .111... .5..... ....2.a b...26. ..2..3."),
    ),
    gomoku(
        N_("Two fours"),
        N_("A blocked three is still useful where it meets another."),
        (4, 3, 2),
        11,
        "c6 d6 e6 f7 f8 f9",
        "b6 f10 e7 d8 g7 e5",
        level="4",
    ),
    battle(
        N_("No room to hide"),
        N_("A long ship needs a long gap. Where does it still fit?"),
        (5, 3, 1),
        SeaBattleOptions(7, (4,)),
        "b2-b5",
        "d4-g4",
        "d1 c2 b3 a4 g2 f3 d5 c6 b7 g6 f7 e2",
        level="captain",
    ),
    lines(
        N_("Now five"),
        N_("Lines take five now. The small balls show where the next will land."),
        (14, 9, 7),
        board("1...... .1...2. ..1..2. .....2. 3...... ..33..1 4...2..", length=5, colours=4, arrivals=3),
        goal=Goal.LINES,
        target=3,
    ),
    tic_tac_toe(
        N_("The corner trap"),
        N_("Against a corner, only the centre is safe."),
        (2, 3, 4),
        RowOptions(3, 3, 3),
        "a1",
        level="master",
        goal=Goal.HOLD,
    ),
    lines(
        N_("A ball of wool"),
        N_("Seven of a colour that touch vanish, in any shape."),
        (20, 14, 11),
        board(
            "66....2 6.6.... .6...22 ....2.2 3....2. .6..... 3..6..3", shape="blocks", colours=6, arrivals=2
        ),
        goal=Goal.LINES,
        target=2,
    ),
    gomoku(
        N_("Four and three"),
        N_("A four must be answered, so the three beside it goes free."),
        (5, 4, 3),
        11,
        "d6 e6 f6 h7 i8",
        "c6 e7 f4 g8 d8",
        level="4",
    ),
    fleet(
        N_("Bow and stern"),
        N_("A ship’s end shows which way the rest of it lies."),
        (None, 300, 150),
        PuzzleOptions(8, "easy", "c3-c6 d1-f1 e8-g8 a5-a6 h2-h3 a3 b1 h6", "a5 c3 d1 g8 h1 h6"),
    ),
    lines(
        N_("Two masters"),
        N_("One joker can serve two colours, if both lines end on it."),
        (6, 4, 3),
        board("...4.. ...4.. ...... 11.... ....*. .1..4."),
    ),
    battle(
        N_("The Cat’s match"),
        N_("A whole battle. Finish each ship before you hunt the next."),
        (None, 22, 16),
        SeaBattleOptions(8, (4, 3, 2, 2)),
        "a1-a4 f8-h8 h1-h2 c7-c8",
        level="captain",
    ),
)
