import pytest

from game.ai.cast import Mood, Rival, level_of, rival_for, rivals_of
from game.ai.cast.character import Character
from game.ai.cast.moods import Cue, Reaction, react
from game.ai.cast.voices import VOICES
from game.core.rules import Outcome
from game.rules.in_a_row import GOMOKU, TIC_TAC_TOE, RowOptions
from game.rules.sea_battle import RUSSIAN, SEA_BATTLE, SeaBattleOptions

SMALL = RowOptions(3, 3, 3)


def test_the_levels_keep_their_ids_and_each_game_keeps_the_casts_order():
    assert rivals_of("gomoku") == dict(zip("12345678", Rival, strict=True))
    assert (
        rival_for("sea-battle", "admiral") is Rival.WALRUS and level_of("tic-tac-toe", Rival.FOX) == "strong"
    )
    for game in ("tic-tac-toe", "sea-battle"):
        assert list(rivals_of(game).values()) == [rival for rival in Rival if level_of(game, rival)]
    assert {rival_for("gomoku", "9"), rival_for("gomoku", None), rival_for("lines", "hint")} == {None}


def test_everybody_has_lines_of_their_own_for_every_occasion_of_their_games():
    for rival, voice in VOICES.items():
        at_sea = {Cue.SANK_SHIP, Cue.LOST_SHIP}
        assert set(voice) == (set(Cue) if level_of("sea-battle", rival) else set(Cue) - at_sea)
    lines = [line for rival in Rival for lines in VOICES[rival].values() for line in lines]
    assert len(set(lines)) == len(lines)


@pytest.mark.parametrize(
    ("options", "moves", "mood", "cue"),
    [
        (RowOptions(), "h8", Mood.THINKING, None),
        (RowOptions(), "h8 a1 i8 a3 j8 k8", Mood.WORRIED, Cue.WORRY),
        (RowOptions(), "h8 a1 i8 a3 j8 o15", Mood.CALM, None),  # It has not seen the three.
        (RowOptions(), "a1 h8 a3 i8 a6 j8", Mood.PLEASED, Cue.GLOAT),
        (RowOptions(), "g8 h8 a3 i8 a6 j8", Mood.CALM, None),  # A closed three is no threat.
        (RowOptions(), "g8 h8 a3 i8 a6 j8 a9 l8", Mood.PLEASED, Cue.GLOAT),
        (SMALL, "a1 b3 b1 c1", Mood.WORRIED, Cue.WORRY),
        (SMALL, "a1 b2 a2 a3", Mood.PLEASED, Cue.GLOAT),
        (SMALL, "a1 b2 a2 b3 a3", Mood.WORRIED, Cue.LOST),
        (SMALL, "a1 b2 a2 b3 c1 b1", Mood.PLEASED, Cue.WON),
    ],
)
def test_moods_in_a_row(options, moves, mood, cue):
    rules = TIC_TAC_TOE if options == SMALL else GOMOKU
    state = rules.start(options, 0)
    for move in moves.split():
        state = rules.apply(state, state.to_move, move)
    assert react(rules.view(state, 0, False), 1, state.outcome)[1:] == (mood, cue)


def overheard(options, fleets, turns, viewer):
    """The Walrus's mood and line after each turn."""
    state, walrus, heard = SEA_BATTLE.start(options, 0), Character(Rival.WALRUS), []
    for move in (*fleets, *turns):
        state = SEA_BATTLE.apply(state, SEA_BATTLE.to_act(state)[0], move)
        walrus.follow(react(SEA_BATTLE.view(state, viewer, False), 1, None))
        heard.append((walrus.mood, walrus.line))
    return heard


SHOTS = "a1 j10 a1 j10 i10 i10 h10 h10 g10 b1 c1 g10 b1 f10 f10 e10 e10 d10 d10 c1"
SALVOS = "a1 j10,a1 j10,i10 h10,i10 h10,g10 f10,g10 f10,e10 b1,e10 d10,c1 d10,b1,c10 b10,c1"


@pytest.mark.parametrize(("salvo", "turns"), [(False, SHOTS.split()), (True, SALVOS.split(","))])
def test_hidden_ships_change_no_mood_and_no_line(salvo, turns):
    options = SeaBattleOptions(ships=(3, 2), salvo=salvo, extra_shot=not salvo)
    # The second ship is never fired at: it lies beside the misses, or far from them.
    near, far = "a1-c1 i9-j9", "a1-c1 a5-a6"
    games = [
        overheard(options, (first, second), turns, viewer)
        for first in (near, far)
        for second in (near, far)
        for viewer in (0, 1, None)
    ]
    assert all(game == games[0] for game in games)
    assert {mood for mood, _line in games[0]} == set(Mood)
    assert len({line for _mood, line in games[0] if line}) >= 2


def test_a_rival_speaks_now_and_then_and_never_repeats_itself():
    fox, said = Character(Rival.FOX), {}
    for moves in range(40):
        fox.follow(Reaction(moves, Mood.PLEASED, Cue.GLOAT))
        said.setdefault(fox.line, []).append(moves)
    lines = [VOICES[Rival.FOX][Cue.GREETING][0], *VOICES[Rival.FOX][Cue.GLOAT]]
    assert [said[line] for line in lines] == [[0, 1, 2, 3], [7, 8, 9, 10], [14, 15, 16, 17]]
    assert len(said) == 4


def test_the_last_word_is_taken_back_with_the_move():
    view, hare = SEA_BATTLE.view(SEA_BATTLE.start(RUSSIAN, 0), 0, False), Character(Rival.HARE)
    hare.follow(react(view, 1, Outcome(1, "resign")))
    assert (hare.mood, hare.line) == (Mood.PLEASED, "First! Race you again?")
    hare.follow(react(view, 1, None))
    assert (hare.mood, hare.line) == (Mood.CALM, "")
