"""The scores. Their notation is described in tools.audio.score."""

from tools.audio.pieces import (
    chain_reaction,
    harbour_waltz,
    marbles,
    open_road,
    slate_and_shell,
    squared_paper,
)

PIECES = {
    score.PIECE.name: score.PIECE
    for score in (squared_paper, marbles, harbour_waltz, slate_and_shell, open_road, chain_reaction)
}
