"""The study board's work, as the worker runs it."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from game.ai.coach.estimates import estimate
from game.ai.coach.loading import wait_for_prover
from game.ai.coach.prover import MAX_WIN_LENGTH, Prover, Win
from game.ai.contract import Control, Question
from game.ai.study.analyst import AnalysisRequest, ProofRequest, Solution, Try
from game.core.errors import Refusal
from game.rules.in_a_row import RowPosition

_WIN_NODES = (200_000, 6_000_000)
"""Most wins are quick to find, so a quiet first move is tried before the long search."""
_QUIET_NODES = 2_000_000
"""For all the answers to a quiet first move together."""
_TRY_NODES = 1_000_000
_SHORTEN_NODES = 30_000
_MOST_TRIES = 12


def analyse(question: Question[AnalysisRequest], control: Control) -> Refusal | None:
    """Tells each report as it comes. Returns why the analyst gave up, if it did."""
    asked = question.view
    try:
        with _beating(control):
            for report in asked.analyst.reports(asked.position, asked.count, control):
                control.tell(report)
    except Refusal as refusal:
        return refusal
    return None


def find_win(question: Question[ProofRequest], control: Control) -> Solution | None:
    """For the side to move, if one can be proved."""
    position, within = question.view.position, question.view.within
    if (prover := wait_for_prover(position, control)) is None:
        return None
    quick, thorough = (min(nodes, _TRY_NODES) if within else nodes for nodes in _WIN_NODES)
    limit = within or MAX_WIN_LENGTH
    win = (
        prover.win(quick, limit)
        or _win_by_quiet_move(prover, position, limit, control)
        or prover.any_win(thorough, limit)
    )
    if win is None:
        return None
    win, line = prover.line(prover.shorten(win, quick), _SHORTEN_NODES)
    return Solution(win.length, line)


def list_tries(question: Question[ProofRequest], control: Control) -> list[Try]:
    """The likeliest defences of a side that is proved to lose, the longest first."""
    position, within = question.view.position, question.view.within
    if (prover := wait_for_prover(position, control)) is None:
        return []
    tries = []
    for move in prover.board.answers()[0][:_MOST_TRIES]:
        with prover.after(move):
            if win := prover.any_win(_TRY_NODES, within):
                tries.append(Try(move, prover.shorten(win, _SHORTEN_NODES).length))
    return sorted(tries, key=lambda one: -one.length)


def _win_by_quiet_move(prover: Prover, position: RowPosition, limit: int, control: Control) -> Win | None:
    """The prover starts only with threats. The engine's choice may be a quiet move that wins too."""
    if limit == 1 or (move := estimate(position, control).move) is None:
        return None
    return prover.win_by(move, _QUIET_NODES, limit - 1)


@contextmanager
def _beating(control: Control) -> Iterator[None]:
    """One depth may take minutes. An analyst that does not answer `stop` still counts as hung."""
    done = Event()

    def beat() -> None:
        while not done.wait(1) and not control.stop.is_set():
            control.heartbeat()

    Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        done.set()
