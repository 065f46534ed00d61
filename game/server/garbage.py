"""When a server that has its process to itself collects garbage."""

import gc
import sys

_CROWD = 200


class Collector:
    """In a crowd, Python's collections of young objects take 15 ms several times a second, and find nothing.

    So they are off then. A full one stalls all rooms, and waits until the memory for a client has doubled.
    """

    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(700, 1, 3000)
        self._most_online = 0
        self._usual_share = 0.0

    def tick(self, online: int) -> None:
        if online <= _CROWD:
            gc.enable()
            return
        self._most_online = max(self._most_online, online)  # Those who leave make no collection urgent.
        if gc.isenabled():
            gc.disable()
        elif sys.getallocatedblocks() > 2 * self._usual_share * self._most_online:
            gc.collect()
        else:
            return
        self._most_online, self._usual_share = online, sys.getallocatedblocks() / online
