"""Page 4: planning several moves ahead."""

from game.ai.cast import Rival
from game.challenges.challenge import Goal
from game.challenges.journey.stages import battle, board, fleet, gomoku, lines, page, tic_tac_toe
from game.core.words import N_
from game.rules.fleet_puzzle import PuzzleOptions
from game.rules.in_a_row import RowOptions
from game.rules.sea_battle import SeaBattleOptions

PAGE = page(
    4,
    N_("The fox’s forest"),
    Rival.FOX,
    N_("Every path here is a trap."),
    N_("Outfoxed! In my own forest!"),
    gomoku(
        N_("Two threes"),
        N_("Two open threes at once cannot both be stopped."),
        (5, 4, 3),
        11,
        "e6 f6 g7 g8",
        "h8 e5 e8 i4",
        level="5",
    ),
    lines(
        N_("The fuse"),
        N_("One bomb sets off the next. Lay the trail first."),
        (6, 4, 3),
        board("111.... ....... ....... ...465. ....... a...... ..b...c"),
    ),
    battle(
        N_("The chequerboard"),
        N_("No ship is shorter than two, so every second cell is enough."),
        (24, 15, 11),
        SeaBattleOptions(7, (3, 2, 2)),
        "g1-g3 a6-a7 d7-e7",
        level="cadet",
    ),
    lines(
        N_("One after another"),
        N_("Lines on moves in a row multiply the points."),
        (40, 65, 85),
        board(
            "11.1... ......2 .3....2 .3..... .3..4.2 ...4... 1.4..*.",
            colours=4,
            arrivals=3,
            arcade=True,
            move_limit=12,
        ),
        goal=Goal.SCORE,
    ),
    gomoku(
        N_("Not a moment’s rest"),
        N_("The Fox is about to win. Only fours leave no time for that."),
        (6, 5, 4),
        11,
        "c4 d4 e4 f6 f7 h5 i5",
        "b4 f8 d6 g7 e10 f10 g10",
        level="5",
    ),
    fleet(
        N_("The longest first"),
        N_("Ask where the longest ship can still lie."),
        (None, 240, 120),
        PuzzleOptions(6, "medium", "c6-e6 a2-b2 f1-f2 b4 d4 f4", "d4 e6"),
    ),
    lines(
        N_("The thicket"),
        N_("There is little room. The first line makes more."),
        (16, 8, 6),
        board("1232 3.13 21.2 .31."),
    ),
    tic_tac_toe(
        N_("The narrow path"),
        N_("On a narrow sheet only the long way has room. Use the slants for forks."),
        (None, 8, 5),
        RowOptions(9, 5, 4),
        level="strong",
    ),
    lines(
        N_("Overgrown"),
        N_("On a full board, a free way is worth more than a long line."),
        (24, 12, 8),
        board("12.3415 3.52.21 41.13.4 2.4.523 53.2.41 1.34.52 425.13.", colours=5, arrivals=2),
        goal=Goal.LINES,
        target=4,
    ),
    gomoku(
        N_("The Fox’s match"),
        N_("A whole game. Build open twos before you spend your threes."),
        (None, 25, 16),
        15,
        level="5",
    ),
)
