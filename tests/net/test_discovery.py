import json
import shutil
import subprocess
import sys

import pytest

from tests.server.rig import ROOT

# Two addresses on a cable that leads nowhere, in a network namespace of the test's own.
NETWORK = (
    "ip link set lo up && ip link add name v0 type veth peer name v1 && ip addr add 10.9.0.1/24 dev v0"
    " && ip addr add 10.9.1.1/24 dev v1 && ip link set v0 up && ip link set v1 up"
)
SCRIPT = """
import json, pathlib, sys, time
from game.net.client import Client
from game.net.discovery import Nearby
from game.server.hosting import HostedServer
from tests.server.rig import Window, until

folder, nearby = pathlib.Path(sys.argv[1]), Nearby()
hidden = [HostedServer(folder, "127.0.0.1", 9001), HostedServer(folder, None, 9002, discovery=False)]
for server in hidden:
    until(lambda: server.poll() and server.state == "ready")
public = HostedServer(folder, None, 9000, "secret")
until(lambda: public.poll() and public.state == "ready")
Window(Client(until(lambda: nearby.servers)[0].address, "Tom", folder, "secret")).reaches("connected")
found = [(str(one.address), one.has_password, one.compatible) for one in nearby.servers]
public.close()
until(lambda: not nearby.servers)
print(json.dumps([found, list(map(str, public.addresses)), str(public.own_address)]))
"""


def isolated(*command):
    shell = ["unshare", "-rn", "sh", "-c", f'{NETWORK} && exec "$@"', "sh", *command]
    return subprocess.run(shell, cwd=ROOT, capture_output=True, text=True, timeout=60)


def test_only_an_open_server_is_found_once_and_until_it_stops(tmp_path):
    if not shutil.which("unshare") or isolated("true").returncode:
        pytest.skip("needs a network namespace with a veth pair, so that no packet leaves the test")
    done = isolated(sys.executable, "-c", SCRIPT, tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    found, addresses, own = json.loads(done.stdout)
    assert found == [["10.9.0.1:9000", True, True]]
    assert (sorted(addresses), own) == (["10.9.0.1:9000", "10.9.1.1:9000"], "127.0.0.1:9000")
