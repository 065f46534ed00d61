"""Page 1: how each game is played."""

from game.ai.cast import Rival
from game.challenges.challenge import Goal
from game.challenges.journey.stages import battle, board, gomoku, lines, page, tic_tac_toe
from game.core.words import N_
from game.rules.in_a_row import RowOptions
from game.rules.sea_battle import SeaBattleOptions

PAGE = page(
    1,
    N_("The chick’s yard"),
    Rival.CHICK,
    N_("Peep! Come and play!"),
    N_("Peep! You are ever so good!"),
    lines(
        N_("Four of a kind"),
        N_("Click a ball, then a free cell. Four in a line vanish."),
        (8, 4, 2),
        board("111.. ....2 ..1.2 ....2 .2..."),
        guide=("c3-d1", "b5-e5"),
    ),
    lines(
        N_("On the slant"),
        N_("A line may run from corner to corner too."),
        (8, 4, 2),
        board("3..... .3...4 ..3.4. ...... 4.4... .....3"),
        guide=("f6-d4",),
    ),
    tic_tac_toe(
        N_("Three crosses"),
        N_("Take turns. The first with three in a row wins."),
        (None, 4, 3),
        RowOptions(3, 3, 3),
        "b2",
        "b3",
        level="easy",
        guide=("a3", "a1"),
    ),
    lines(
        N_("Shut in"),
        N_("A ball needs a free way. Clear what stands in it."),
        (8, 4, 2),
        board("12... #2..1 .2..1 ....1 ..2.."),
    ),
    battle(
        N_("Fire!"),
        N_("A hit! The rest of the ship lies right beside it."),
        (None, 5, 2),
        SeaBattleOptions(6, (3, 2)),
        "a1-a3 d5-e5",
        "b3-d3 e5-e6",
        "c3 e5",
        level="cabin-boy",
        guide=("d3", "b3"),
    ),
    gomoku(
        N_("Five stones"),
        N_("Five in a row win. Four with both ends free cannot be stopped."),
        (None, 4, 2),
        9,
        "d5 e5 f5",
        "d4 e6 g7",
        level="1",
        guide=("g5",),
    ),
    lines(
        N_("Here come more"),
        N_("A move that clears nothing brings new balls."),
        (30, 12, 8),
        board(".1.... .1..2. ...... 3...2. .3.... ...1.3", colours=3, arrivals=2),
        goal=Goal.LINES,
        target=3,
    ),
    tic_tac_toe(
        N_("Look out!"),
        N_("Two noughts in a row? Stop them first."),
        (None, 3, 2),
        RowOptions(3, 3, 3),
        "a1 c2",
        "b2 a3",
        level="easy",
    ),
    lines(
        N_("Save the gap"),
        N_("Five balls, one line: fill its gap last."),
        (10, 4, 2),
        board("...... 44.4.. ...... ....4. .4.... ......"),
    ),
    tic_tac_toe(
        N_("The Chick’s match"),
        N_("Four in a row on a bigger sheet. Start in the middle."),
        (None, 8, 5),
        RowOptions(7, 7, 4),
        level="easy",
    ),
)
