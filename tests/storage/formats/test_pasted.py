import base64
from pathlib import Path

import pytest

from game.cli import main
from game.core.errors import Refusal
from game.rules.catalogue import new_record, replay
from game.rules.in_a_row import RowOptions
from game.scenes.exchange.wording import notice_text, reason
from game.storage.formats import read_file, read_games, renjunet, write_game
from game.storage.formats.rule_guess import likeliest_rule, under_rule

PASTED = Path(__file__).parents[2] / "samples" / "pasted"
MOVES = "h8g9j6g7i9"
TAGS = '[Black "ann"]\n[White "bob"]\n'
DOUBLE_THREE = "f8 a15 g8 a13 h10 a11 h9 a9 h8"
HEADER = "Piskvorky 15x15, 0:0, 0\n8,8,0\n"
DATABASE = """<?xml version="1.0" encoding="UTF-8"?>
<!-- For offline use. -->
<database version="1.0">
<rules><rule id="1" name="RIF"><info>Black & White\x02</info></rule>
<rule id="7" name="Gomoku - Swap 2"/></rules>
<players><player id="1" name="Jüri" surname="O&apos;Neil"/><player id="2" name="明" surname="李"/></players>
<games>
<game id="1" rule="1" black="2" white="1" bresult="0" alt="j8"><move>h8 h9
 h10</move><info>i9</info></game>
<game id="2" rule="1" black="1" white="2" bresult="1"><move></move></game>
<game id="3" rule="7" black="1" white="2" bresult="0.5"><move>a1 b2</move></game>
</games>
</database>
"""


def told(game):
    """The moves, the names of Black and White, and the result."""
    record, notices = game()
    match = replay(record)
    assert bool(notice_text(notices)) == bool(notices)
    words = ["".join(map(match.options.grid.name, match.state.moves)), *(p.name for p in record.players)]
    if outcome := match.outcome:
        words.append(f"{ {0: 'B', 1: 'W', None: '='}[outcome.winner] }+{outcome.reason}")
    return " ".join(filter(None, words))


def read(text):
    (game,) = read_games(text.encode())
    return game


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("fifth_move_offers.sgf", "h8i9g7g9f8 Ann Bob B+resign"),
        ("draw_with_colour.sgf", "h8i9g7g9 Ann Bob =+draw"),
        ("latin1_names.sgf", "h8i9 Ülo Õun Jüri"),
        ("latin2_names.sgf", "h8i9 Dvořák Šťastný"),
        ("tagged_plain.txt", "h8g9j6g7 ann bob"),
        ("tagged_swap_black.txt", "h8g9j6g7i9h7h9 ann bob B+resign"),
        ("swap_white_untagged.txt", "h8g9j6g7i9h7 W+resign"),
        *((name, MOVES) for name in ("link.txt", "underscores.txt", "inline_code.txt", "putpos.txt")),
        ("column_heading.txt", "h8g9j6g7"),
        ("one_game.rif", f"{MOVES} B+resign"),
        ("second_player_starts.psq", "h8a15i8a13j8a11k8a9l8 bob.exe ann.exe B+line"),
        ("ends_on_time.psq", "h8i7 pbrain-a.exe pbrain-b.exe W+timeout"),
    ],
)
def test_the_samples(name, expected):
    assert [told(game) for game in read_file(PASTED / name)] == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Look at https://gomocalc.com/#/h8g9j6g7i9, what now?",
        "<https://www.gomocalc.com/?lang=en#/H8G9J6G7I9>",
        "[my game](https://example.org/v2/board?size=15&moves=h8%2Cg9%2Cj6%2Cg7%2Ci9)",
        "gomocalc.com/#/h8g9j6g7i9",
        "https://www.playok.com/p/?g=gm+h8g9j6g7i9#3",
        "https://renjuportal.com/board?mvs=7766996886",
        "https://v1.renjuportal.com/board/?mv=7766996886",
        *(
            separator.join(("h8", "g9", "j6", "g7", "i9"))
            for separator in ("/", " | ", " -> ", "→", "\t", ":")
        ),
        "**h8 g9 j6 g7 i9**",
        "['h8', 'g9', 'j6', 'g7', 'i9']",
        "“h8 g9 j6 g7 i9”",
        "```h8g9j6g7i9```",
        "What do you think of a1?\n```\nh8g9j6g7i9\n```\nThanks",
        "> 1. h8 g9\n> 2. j6 g7\n> 3. i9",
        "Moves: h8 g9 j6 g7 i9",
        "Club final, 2024\n\nh8 g9 j6 g7 i9",
        "| # | Black | White |\n|---|---|---|\n| 1 | h8 | g9 |\n| 2 | j6 | g7 |\n| 3 | i9 | |",
        "№\tЧёрные\tБелые\n1\th8\tg9\n2\tj6\tg7\n3\ti9",
        "1. Black h8\n2. White g9\n3. Black j6\n4. White g7\n5. Black i9",
        "Black: h8\nWhite: g9\nBlack: j6\nWhite: g7\nBlack: i9",
        "黑H8 白G9 黑J6 白G7 黑I9",
        '[Event "?"] [Result "*"]\n1. h8 {best} g9 2.\nj6 g7 3. i9',
        "(;GM[4]KGS_X[1]X-Y[a][b]Board[15];B[hh]BL[3];W[gg];B[jj];W[gi]5A[aa]5B[bb];B[ig])",
    ],
)
def test_other_ways_to_write_the_same_moves(text):
    assert told(read(text)) == MOVES


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TAGS + "1. h8 g9 2. j6 white 3. -- g7 1-0", "h8g9j6g7 ann bob B+resign"),
        (TAGS + "1. h8 g9 2. j6 swap 3. g7 0-1", "h8g9j6g7 ann bob W+resign"),
        (TAGS + "1. h8 g9 2. j6 g7 3. -- i9 4. white -- 5. h7 ½-½", "h8g9j6g7i9h7 ann bob =+draw"),
        (TAGS + "h8 g9 j6 g7 i9 black h7", "h8g9j6g7i9h7 ann bob"),
        (TAGS + "1. h8 -- 2. h9 -- 3. h6 white 4. -- i8 5. j7 -- 6. i7 i7 7. -- j7", "h8h9h6i8i7j7 ann bob"),
        ("Black: ann\nWhite: bob\nh8 g9\nResult: 0-1", "h8g9 ann bob W+resign"),
        ("https://playok.com/p/?g=gm." + base64.b64encode(f"{TAGS}1. h8".encode()).decode(), "h8 ann bob"),
        (HEADER + "a.exe\nhomo-2\n-2", "h8 a.exe B+leave"),
        ("(;RE[W+Draw];B[hh])", "h8 =+draw"),
    ],
)
def test_names_and_results_follow_the_colours(text, expected):
    assert told(read(text)) == expected


def test_tags_give_the_board_and_the_rule_and_part_the_games():
    games = read_games(f'{TAGS}[GameType "60,19"]\n1. a1 *\n\n[Rule "Renju"]\n\n1. h8'.encode())
    options = [replay(game().record).options for game in games]
    assert [(each.width, each.rule) for each in options] == [(19, "freestyle"), (15, "renju")]
    assert [told(game) for game in games] == ["a1 ann bob", "h8"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("https://www.renju.net/media/games.php?gameid=92337", "holds no moves"),
        ("https://www.playok.com/p/?g=gm123456.txt", "holds no moves"),
        ("1. h8 g9 2. j6 black 4. g7", "Move 4 (4.) has the wrong number"),
        (TAGS + "1. h8 g9 2. j6 green", "Move 4 (green) cannot be read"),
        ("Black h8 White g9 White j6 Black g7", "Move 3 (j6) is the same side's second"),
        ("н8\ng9\nj6", "Move 1 (н8) cannot be read"),
        ("<database><games></games></database>", "no moves"),
        ('<!DOCTYPE a [<!ENTITY b "h8">]><game><move>&b;</move></game>', "Move 1 (&b) cannot be read"),
    ],
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(Refusal) as caught:
        read_games(text.encode())[0]()
    assert message in reason(caught.value)


@pytest.mark.parametrize("text", [(PASTED / "uneven_problem.sgf").read_text(), "Black: h8 i7 g6\nWhite: h9"])
def test_a_position_with_uneven_stones(text):
    study = (game := read(text)).study()
    for position in (study.position(study.root), replay(game().record).state.position):
        stones = {position.options.grid.name(cell): colour for cell, colour in position.stones.items()}
        assert (stones, position.turn) == ({"h8": 0, "i7": 0, "g6": 0, "h9": 1}, 1)
    assert write_game(game().record, "sgf")[0].endswith("PL[W]AB[hh][ii][gj]AW[hg])\n")
    for name in ("pos", "psq"):
        with pytest.raises(Refusal, match="has_set_up"):
            write_game(game().record, name)


@pytest.mark.parametrize(
    ("text", "is_study"),
    [
        ("(;B[hh]C[];W[ig])", False),
        ("(;AB[hh]AW[ig];B[aa])", False),
        ("(;B[hh]C[good];W[ig])", True),
        ("(;B[hh](;W[ig])(;W[aa]))", True),
        ("(;B[hh];AE[hh];W[ig])", True),
        ("(;B[hh];W[];B[ig])", True),
    ],
)
def test_what_a_game_cannot_hold_is_a_study(text, is_study):
    assert (read(text).study() is not None) == is_study


def test_go_with_comments_is_still_go():
    with pytest.raises(Refusal, match="go_game"):
        read("(;GM[1]SZ[19];B[pd]C[corner])").study()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_renjunet_database(encoding, monkeypatch):
    monkeypatch.setattr(renjunet, "_SLICE", 201)
    first, empty, last = read_games(DATABASE.encode(encoding))
    assert (told(first), first().record.options["rule"]) == ("h8h9h10 明 李 Jüri O'Neil W+resign", "renju")
    assert (told(last), last().record.options["rule"]) == ("a1b2 Jüri O'Neil 明 李 =+draw", "standard")
    with pytest.raises(Refusal, match="no_moves"):
        empty()


def test_a_database_that_is_cut_off_keeps_the_games_before():
    first, _empty, rest = read_games(DATABASE[: DATABASE.index("a1 b2")].encode())
    assert told(first).startswith("h8h9h10")
    with pytest.raises(Refusal, match="file_damaged"):
        rest()


@pytest.mark.parametrize(
    ("moves", "words", "expected"),
    [
        ("h8 i9", "", "freestyle"),
        ("h8 i9", "gomocup_renju_0_1.psq", "renju"),
        ("h8 i9", "2,Standard1", "standard"),
        ("h8 h9 j6 h10 f9 f8", "", "renju"),
        ("a1 h9 j6 h10 f9 f8", "", "freestyle"),
        (DOUBLE_THREE, "renju", "renju"),
        (f"{DOUBLE_THREE} o1", "renju", "freestyle"),
        ("a1 a3 b1 b3 c1 c3 e1 e5 f1 f5 h8 h9", "", "standard"),  # Black passes over d1.
        ("a1 a3 b1 b3 c1 c3 e1 e5 f1 f5 d1 h9", "freestyle", "standard"),
    ],
)
def test_the_likeliest_rule(moves, words, expected):
    assert likeliest_rule(replay(read(moves)().record).state.position, words) == expected


def test_a_game_goes_under_another_rule_only_if_that_allows_it():
    record, notices = under_rule(read(DOUBLE_THREE)().record, "renju")
    assert (record.options["rule"], len(record.moves), notices) == ("renju", 8, (("foul_dropped", "h8"),))
    with pytest.raises(Refusal, match="double_three"):
        under_rule(read(f"{DOUBLE_THREE} o1")().record, "renju")


def test_a_game_with_dealt_stones_keeps_its_rule():
    dealt = new_record("gomoku", RowOptions(opening="balanced"), 5)
    assert under_rule(dealt, "freestyle").record == dealt
    with pytest.raises(Refusal) as refused:
        under_rule(dealt, "renju")
    assert reason(refused.value) == "The first stones were dealt for the game’s own rule."


def test_convert_takes_a_rule_and_writes_variations(tmp_path, capsys):
    (path := tmp_path / "in").write_text("(;RU[Standard];B[hh]C[a](;W[ig])(;W[aa]))")
    for flags, end in (
        ([], "RU[Standard]SZ[15];B[hh];W[ig])\n"),
        (["--rule", "renju"], "RU[Renju]SZ[15];B[hh];W[ig])\n"),
        (["--rule", "Renju", "--variations"], "RU[Renju]SZ[15];B[hh]C[a]\n(;W[ig])\n(;W[aa]))\n"),
    ):
        assert main(["convert", str(path), "--to", "sgf", *flags]) == 0
        assert capsys.readouterr().out.endswith(end)
    with pytest.raises(SystemExit):
        main(["convert", str(path), "--to", "pos", "--variations"])
    assert "--variations needs --to sgf" in capsys.readouterr().err
