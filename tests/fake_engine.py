"""A Gomocup engine that takes the first free point, with whatever habits a test gives it."""

import sys

_SOURCE = """#!{python} -SE
import os, sys, time
taken, turns = set(), 0
def say(*words):
    print(*words, flush=True)
def read_stones():
    taken.clear()
    for line in iter(lambda: input().strip(), "DONE"):
        print(line, file=log, flush=True)
        taken.add(",".join(line.split(",")[:2]))
def move():
    global turns
    turns += 1
    {on_move}
    cell = next(c for c in (f"{{n % 15}},{{n // 15}}" for n in range(225)) if c not in taken)
    taken.add(cell)
    say(cell)
log = open("heard", "a")
print("pid", os.getpid(), file=log, flush=True)
say("Welcome!")
for line in sys.stdin:
    print(line.strip(), file=log, flush=True)
    word, _, rest = line.strip().partition(" ")
    if word in ("START", "RESTART"): taken.clear(); say("OK")
    elif word == "ABOUT": say('name="{name}", version="1"')
    elif word == "BEGIN": move()
    elif word == "TURN": taken.add(rest); move()
    elif word == "BOARD": read_stones(); move()
    elif word == "SWAP2BOARD" and {swap2!r}: read_stones(); say({swap2!r}[len(taken)])
    elif word == "YXBOARD" and {analysis!r}: read_stones()
    elif word == "YXNBEST" and {analysis!r}: say({analysis!r})
    elif word == "END": break
    elif word != "INFO": say("UNKNOWN", word)
"""


def write_engine(folder, on_move="pass", name="Plodder", swap2=None, analysis=""):
    """`on_move` is a line of Python that runs before each move. `swap2` has its answers by the stones."""
    path = folder / "pbrain-fake"
    path.write_text(
        _SOURCE.format(python=sys.executable, on_move=on_move, name=name, swap2=swap2, analysis=analysis)
    )
    path.chmod(0o755)
    return path


def heard(path):
    return path.with_name("heard").read_text().splitlines()


def process_ids(path):
    return [int(line.split()[1]) for line in heard(path) if line.startswith("pid")]
