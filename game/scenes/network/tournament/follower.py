"""Tells a visitor of the tournament's turns, and brings an entrant to its screen between games."""

from game.scenes.network import wording as room_wording
from game.scenes.network.tournament import wording
from game.scenes.network.tournament.scene import TournamentScene
from game.scenes.network.visit import Visit
from game.scenes.shell.stack import Scene
from game.ui.i18n import _


class Follower:
    def __init__(self, visit: Visit, lobby: Scene) -> None:
        self._visit, self._lobby = visit, lobby
        self._turn: tuple[str, str, int] | None = None
        self._came_from_tournament = False

    def update(self) -> None:
        """After the screen has followed the room."""
        client, shell = self._visit.client, self._visit.shell
        if (tournament := client.tournament_news.tournament) is None:
            return
        before, turn = self._turn, (tournament.id, tournament.stage, tournament.round)
        is_new, self._turn = before is None or before[0] != tournament.id, turn
        entered = tournament.standing_of(client.name) is not None
        if client.room:
            self._came_from_tournament |= client.room.fixed
        elif shell.scene is self._lobby:
            hosts_it = is_new and self._visit.hosted is not None and tournament.stage == "entries"
            moved_on = turn != before and entered and not (is_new and tournament.stage == "over")
            if hosts_it or moved_on or self._came_from_tournament:
                shell.push(TournamentScene(self._visit))
        if not client.room:
            self._came_from_tournament = False
        if turn == before or isinstance(shell.scene, TournamentScene) or (client.room and client.room.fixed):
            return
        if is_new and tournament.stage == "entries" and shell.scene is not self._lobby:
            game = room_wording.game_text(shell.games, tournament.setup)
            self._tell(_("A tournament takes entries in the lobby: {game}").format(game=game))
        elif tournament.plays_on(client.name) and tournament.stage in ("round", "break"):
            self._tell(_("Tournament") + "\n" + wording.next_step(client.tournament_news, client.name))

    def _tell(self, text: str) -> None:
        self._visit.shell.ui.audio.play("ping")
        self._visit.shell.notices.toast(text)
