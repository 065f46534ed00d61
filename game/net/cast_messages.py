"""The messages that give a seat to one of the cast, and take it away."""

from game.ai.cast import Rival
from game.net.fields import Message


class Invite(Message, frozen=True):
    rival: Rival


class Dismiss(Message, frozen=True):
    rival: Rival


CastFromClient = Invite | Dismiss
