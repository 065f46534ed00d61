"""Imported once by the process from which every program under test is forked, so that they start quickly."""

import gc

from game.rules.catalogue import Replay, replay
from tools.bench.faults.window import long_game

Replay.remember(long_game(), replay(long_game()))
gc.freeze()
