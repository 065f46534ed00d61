"""Every message on the wire, from a module for each family. docs/developers/protocol.md describes them."""

# ruff: noqa: F403, F405

from typing import Literal

import msgspec
from msgspec import Struct

from game.net.cast_messages import *
from game.net.fields import *
from game.net.lobby_messages import *
from game.net.room_messages import *
from game.net.team_messages import *
from game.net.tournament_messages import *

FromClient = CastFromClient | LobbyFromClient | RoomFromClient | TeamFromClient | TournamentFromClient
FromServer = LobbyFromServer | RoomFromServer | TeamFromServer | TournamentFromServer

encode = msgspec.json.Encoder().encode
from_client: msgspec.json.Decoder[FromClient] = msgspec.json.Decoder(FromClient)
from_server: msgspec.json.Decoder[FromServer] = msgspec.json.Decoder(FromServer)


class _Greeting(Struct):
    type: Literal["hello", "welcome"]
    version: int


def greeting_version(data: bytes | str) -> int | None:
    """The version in a hello or a welcome, whatever else a later version puts there."""
    try:
        return msgspec.json.decode(data, type=_Greeting).version
    except UNREADABLE:
        return None
