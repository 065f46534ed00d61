"""The scores. Their notation is described in tools.audio.score."""

from tools.audio.pieces import harbour_waltz, marbles, squared_paper

PIECES = {piece.name: piece for piece in (squared_paper.PIECE, marbles.PIECE, harbour_waltz.PIECE)}
