import pytest
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Move
from game.core.rules import Outcome
from game.rules.catalogue import RULES, new_record, replay
from game.table.host import Host
from tests.nim import Nim, NimOptions


class Misere(Nim):
    """A version 3, in which the same moves have the other winner."""

    version = 3

    def version_for(self, options):
        return 3

    def as_of(self, version):
        return self if version == 3 else Nim()

    def outcome(self, state):
        return None if state.left else Outcome(state.turn, "last_match")


@pytest.fixture(autouse=True)
def nim(monkeypatch):
    monkeypatch.setitem(RULES, "nim", Nim())


@pytest.mark.parametrize(
    ("most", "version", "written"), [(3, 1, {"heap": 10}), (4, 2, {"heap": 10, "most": 4})]
)
def test_a_record_and_its_rematch_name_the_lowest_version_that_has_their_options(most, version, written):
    record = new_record("nim", NimOptions(most=most), 0)
    for each in (record, Host(record).rematch(1, swap=True)):
        assert (each.rules_version, each.options) == (version, written)
        assert replay(each).options.most == most


def test_an_option_is_refused_in_a_version_that_lacks_it():
    with pytest.raises(Refusal, match="bad_options: not in version 1"):
        replay(replace(new_record("nim", NimOptions(most=4), 0), rules_version=1))


def test_an_old_record_keeps_its_result_when_the_rules_change():
    old = new_record("nim", NimOptions(heap=2), 0)
    RULES["nim"] = Misere()
    new = new_record("nim", NimOptions(heap=2), 0)
    winners = [replay(replace(record, moves=(Move(0, "2"),))).outcome.winner for record in (old, new)]
    assert winners == [0, 1]
    assert Host(old).rematch(1, swap=True).rules_version == 3
