import subprocess
import sys

import pytest

from game.net.address import Address
from game.server.hosting import HostedServer
from tests.manual import example
from tests.server.rig import PATIENCE, ROOT, until


def run(command):
    return subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True, timeout=PATIENCE)


def test_the_terminal_logs_and_obeys(rig):
    process = rig.spawn(stdin=subprocess.PIPE)
    bot = rig.bot("Ді\x1b[2Jма")
    output, errors = process.communicate("who\nquit\n", timeout=PATIENCE)
    assert (process.returncode, errors, bot.expect("bye")["code"]) == (0, "", "shutdown")
    assert "Ді[2Jма joined from 127.0.0.1" in output
    assert "Online: 1" in output


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ((), "is in use"),
        (("--lan",), "either --lan or --host"),
        (("--cert", "LICENSE"), "go together"),
        (("--cert", "LICENSE", "--key", "LICENSE"), "PEM"),
        (("--port", "70000"), "0 to 65535"),
    ],
)
def test_what_cannot_start_says_why(rig, options, words):
    rig.serve()
    done = run(rig.command("--port", str(rig.address.port), *options))
    assert done.returncode != 0
    assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_the_arguments_are_cheap_to_import():
    code = "import sys, game.cli; print({'asyncio', 'websockets', 'pygame'} & set(sys.modules))"
    assert run([sys.executable, "-c", code]).stdout == "set()\n"


def host(rig, port=0):
    hosted = HostedServer(rig.folder / "server", "127.0.0.1", port, discovery=False)
    rig.callback(hosted.close)
    until(lambda: hosted.poll() and hosted.state != "starting")
    return hosted


def test_a_host_who_quits_and_hosts_again_plays_on(rig):
    hosted = host(rig)
    rig.address = hosted.own_address
    black, white = rig.bots_playing()
    black.play("h8", white)
    assert host(rig, rig.address.port).failure.code == "port_busy"
    hosted.command("rooms")
    until(lambda: "room" in [entry.code for entry in hosted.poll()])
    hosted.close()
    assert host(rig, rig.address.port).state == "ready"
    assert rig.bot("", token=white.token).expect("state")["view"]["moves"] == [[7, 7]]
    hosted.poll()
    assert hosted.state == "stopped"


def test_a_hosted_server_ends_when_the_game_is_killed(rig):
    code = """
import pathlib, sys, time
from game.server.hosting import HostedServer
hosted = HostedServer(pathlib.Path(sys.argv[1]), "127.0.0.1", 0, discovery=False)
while hosted.state == "starting":
    hosted.poll()
    time.sleep(0.01)
print(hosted.own_address.port, flush=True)
time.sleep(60)
"""
    game = rig.enter_context(
        subprocess.Popen([sys.executable, "-c", code, rig.folder], cwd=ROOT, stdout=subprocess.PIPE)
    )
    rig.callback(game.kill)
    rig.address = Address(port=int(game.stdout.readline()))
    bot = rig.bot("Ann")
    game.kill()
    assert bot.expect("bye")["code"] == "shutdown"
    game.communicate(timeout=PATIENCE)  # The output ends only when every process that shares it has.


def manuals_bot(rig):
    return [sys.executable, "-c", example("docs/developers/protocol.md", "python"), rig.address.url]


def test_the_manuals_bot_leaves_another_game_without_starting_it(rig):
    rig.serve()
    ann = rig.bot("Ann")
    ann.open({"game": "sea-battle"})
    ann.send("start")
    bot = subprocess.run(manuals_bot(rig), capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert bot.stderr == "Room 1 plays sea-battle.\n"
    assert rig.logged("game_started") == []


def test_the_manuals_bot_plays_a_game(rig):
    rig.serve()
    command = manuals_bot(rig)
    bots = [rig.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE)) for _ in range(2)]
    for bot in bots:
        rig.callback(bot.kill)
    first, second = (bot.communicate(timeout=PATIENCE)[0] for bot in bots)
    assert first == second
    assert b"'line'" in first or b"'board_full'" in first
