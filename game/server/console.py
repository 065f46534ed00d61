"""The operator's commands. Their answers are entries in the log."""

from game.net import messages as wire
from game.net.text import CHAT_LENGTH, clean, name_key
from game.server.hub import Hub
from game.server.tournament import orders


def obey(hub: Hub, line: str) -> bool:
    """Carry out one line. Returns False for `quit`."""
    word, _, rest = clean(line).partition(" ")
    match word.lower(), rest:
        case "", _:
            pass
        case "quit", "":
            return False
        case "who", "":
            hub.log("online", count=sum(user.peer is not None for user in hub.users.values()))
            for user in hub.users.values():
                place = user.room.number if user.room else wire.LOBBY
                if user.peer:
                    hub.log("person", name=user.name, room=place, address=user.peer.host)
                else:
                    hub.log("person_away", name=user.name, room=place)
            for name in hub.removed.names:
                hub.log("kept_out", name=name)
        case "rooms", "":
            hub.log("rooms", count=len(hub.rooms))
            for number, room in sorted(hub.rooms.items()):
                players = ", ".join(player.name for player in room.players)
                hub.log("room", room=number, game=room.setup.game, stage=room.stage, players=players)
        case "say", text if text:
            hub.chat.tell_everyone(wire.Said("server", None, text[:CHAT_LENGTH]))
            hub.log("said", text=text[:CHAT_LENGTH])
        case "kick", name if name:
            if kicked := hub.users.get(name_key(name)):
                hub.kick(kicked)
                hub.log("kicked", name=kicked.name)
            else:
                hub.log("no_such_player", name=name)
        case "allow", name if name:
            for allowed in (names := hub.removed.allow(name)):
                hub.log("allowed", name=allowed)
            if not names:
                hub.log("not_removed", name=name)
        case "stop", typed if typed:
            if typed.isdecimal() and len(typed) < 10 and int(typed) in hub.rooms:
                hub.close_room(hub.rooms[int(typed)])
                hub.log("room_stopped", room=int(typed))
            else:
                hub.log("no_such_room", room=typed)
        case "tournament", order:
            orders.obey(hub, order)
        case _:
            hub.log("help")
    return True
