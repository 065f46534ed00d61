"""Page 2: stones, jokers, squares, and the first threats."""

from game.ai.cast import Rival
from game.challenges.challenge import Goal
from game.challenges.journey.stages import battle, board, fleet, gomoku, lines, page, tic_tac_toe
from game.core.words import N_
from game.rules.fleet_puzzle import PuzzleOptions
from game.rules.in_a_row import RowOptions
from game.rules.sea_battle import SeaBattleOptions

PAGE = page(
    2,
    N_("The frog’s pond"),
    Rival.FROG,
    N_("Hop over, if you can."),
    N_("Ribbit. That was quite a leap."),
    lines(
        N_("Stepping stones"),
        N_("A line beside a stone breaks it."),
        (9, 5, 3),
        board("...#... .11.1.. ....... ..2..2. ..#.#.. .2...1. ....2.."),
        goal=Goal.STONES,
    ),
    gomoku(
        N_("The broken three"),
        N_("Three with a gap are as strong as three in a row."),
        (6, 3, 2),
        11,
        "d6 e6 g6 c3 c4 c5",
        "c2 e5 f7 h8 g4 d8",
        level="3",
    ),
    battle(
        N_("Round the wreck"),
        N_("Ships never touch, so the water round a wreck is empty."),
        (4, 2, 1),
        SeaBattleOptions(6, (3, 2, 2)),
        "a1-c1 f2-f3 b5-b6",
        "b2-d2 b5-c5 f3-f4",
        "b2 c2 d2 f2 b5 c5 e6 f5",
        level="cadet",
    ),
    lines(
        N_("The crossing"),
        N_("One ball can finish two lines at once."),
        (7, 4, 2),
        board("...3... ...3..3 ....... 333.... ....... .....3. ......."),
    ),
    tic_tac_toe(
        N_("The fork"),
        N_("Make two threats with one move. Only one can be stopped."),
        (6, 3, 2),
        RowOptions(6, 6, 4),
        "b3 c3 d4 d5",
        "a3 d6 e5 b2",
        level="scanner",
    ),
    lines(
        N_("The joker"),
        N_("A joker stands for any colour."),
        (8, 5, 3),
        board("11.1.. ...... ..*..4 .*...4 ...... 4....."),
    ),
    fleet(
        N_("Count the ships"),
        N_("Each number counts the ship cells in its row or column."),
        (None, 180, 75),
        PuzzleOptions(6, "easy", "b2-e2 b4-b5 e5", "b2 b5"),
    ),
    gomoku(
        N_("Hold the bank"),
        N_("Stop every open three at once."),
        (5, 9, 14),
        11,
        "e5 g8 h4",
        "f6 g6 h6",
        level="3",
        goal=Goal.HOLD,
    ),
    lines(
        N_("Lily pads"),
        N_("Here four of a colour vanish as a square."),
        (20, 12, 9),
        board("33.... 3...1. ....1. .2.... .2..3. ...1.2", shape="squares", colours=4, arrivals=2),
        goal=Goal.LINES,
        target=3,
    ),
    tic_tac_toe(
        N_("The Frog’s match"),
        N_("Five in a row. The Frog blocks well, but never looks ahead."),
        (None, 16, 10),
        RowOptions(11, 11, 5),
        level="scanner",
    ),
)
