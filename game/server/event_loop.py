"""The server's event loop. Windows' own stops listening for good if a client hangs up as it is accepted."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

_CLIENT_GONE = (64, 1236, 10053, 10054)
"""ERROR_NETNAME_DELETED, ERROR_CONNECTION_ABORTED, WSAECONNABORTED and WSAECONNRESET."""


async def accept_next(accept: Callable[[], Awaitable[T]]) -> T:
    while True:
        try:
            return await accept()
        except OSError as error:
            if not is_hang_up(error):
                raise


def is_hang_up(error: BaseException) -> bool:
    return getattr(error, "winerror", None) in _CLIENT_GONE


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(partial(super().accept, listener)))

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

else:
    new_loop = asyncio.new_event_loop
