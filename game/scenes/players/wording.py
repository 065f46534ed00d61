"""Naming players."""

from game.storage.ledger import Profile
from game.ui.i18n import _


def name_of(player: Profile) -> str:
    """The first player exists before anybody has typed a name."""
    return player.name or _("Player")
