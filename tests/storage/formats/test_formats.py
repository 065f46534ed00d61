import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from sgfmill import sgf_grammar

from game.core.errors import Refusal
from game.core.record import Move, Player
from game.rules.catalogue import new_record, replay
from game.rules.in_a_row import RowOptions
from game.rules.lines import LinesOptions
from game.scenes.exchange.wording import notice_text, reason
from game.storage.formats import FORMATS, Notice, read_file, read_games, write_game

SAMPLES = Path(__file__).parents[2] / "samples"
TEXTS = {kind: (SAMPLES / "formats" / f"game.{kind}").read_text("utf-8") for kind in ("sgf", "psq", "txt")}
MOVES = "h8 i9 j10 a1 o15"
FIVE = "a1 a3 b1 b3 c1 c3 d1 d3 e1"
SIX = "a1 a3 b1 b3 c1 c3 e1 e5 f1 f5 d1"
SGF_FIVE = ";B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[da];W[dc];B[ea]"
DOUBLE_THREE = ";B[fh];W[aa];B[gh];W[ac];B[hf];W[ae];B[hg];W[ag];B[hh]"
HEADER = "Piskvorky 15x15, 11:11, 0\n"
QUICK = settings(derandomize=True, deadline=None, max_examples=150)


def read(data):
    (game,) = read_games(data if isinstance(data, bytes) else data.encode())
    return game()


def moves(record):
    return " ".join(move.text for move in record.moves)


def names(record):
    return tuple(player.name for player in record.players)


def played(text, players=(), game="gomoku", **changes):
    options = RowOptions(**changes)
    made = tuple(Move(options.seat_of_move(index), name) for index, name in enumerate(text.split()))
    return replace(new_record(game, options, 0, tuple(map(Player, players))), moves=made)


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n\n"])
def test_every_format_reads_the_same_however_it_was_saved(kind, encoding, line_end):
    data = ("\n" + TEXTS[kind]).replace("\n", line_end).encode(encoding)
    assert read(data) == (played(MOVES, () if kind == "txt" else ("Ольга", "Иван")), ())


@pytest.mark.parametrize(
    ("encoding", "declared", "pair"),
    [
        ("gbk", "UTF-8", ("张三", "李四")),
        ("gbk", "", ("王伟", "Bob")),
        ("gbk", "gb2312", ("乗", "乚")),  # Their second bytes are \ and ].
        ("cp1251", "ISO-8859-1", ("ИВАНОВ А.", "Їжак")),
        ("cp1252", "", ("José", "Müller")),
        ("shift_jis", "Shift_JIS", ("中村", "表")),
        ("shift_jis", "", ("中村", "表")),
        ("latin-1", "ISO-8859-1", ("Ülo Õun", "Jüri")),
        ("iso-8859-2", "ISO-8859-2", ("Dvořák", "Šťastný")),
        ("cp1250", "", ("Michał Żukowski", "Paweł")),
        ("iso-8859-2", "", ("Dvořák", "Šťastný")),
        ("latin-1", "ISO-8859-1", ("Soosõrv", "Meritee")),
        ("big5", "Big5", ("林書玄", "許功")),
        ("utf-8", "gb2312", ("ИПéИ", "½·«★★☆★")),  # Also valid as GBK.
    ],
)
def test_names_in_older_encodings(encoding, declared, pair):
    record = read(f"(;GM[4]CA[{declared}]PB[{pair[0]}]PW[{pair[1]}];B[hh])".encode(encoding)).record
    assert (names(record), moves(record)) == (pair, "h8")


def test_half_a_character_does_not_swallow_the_next_move():
    assert moves(read(b"(;CA[gbk];B[hh]C[\xd5\xc5\xc8];W[ig])").record) == "h8 i9"


def test_two_names_are_not_lost_in_a_long_game():
    played = "".join(f"{x},{y},1500\n" for y in range(1, 15, 2) for x in range(1, 15, 3))
    assert names(read(f"{HEADER}{played}曹冬\n梅凡\n-1\n".encode("gbk")).record) == ("曹冬", "梅凡")


def test_no_break_spaces_saved_by_an_old_editor_part_moves():
    assert moves(read("h8\xa0i9\xa0j10".encode("cp1252")).record) == "h8 i9 j10"


def test_the_content_decides_and_not_the_name(tmp_path):
    (path := tmp_path / "GAME.SGF").write_bytes((SAMPLES / "record-1.quadrille").read_bytes())
    assert read_file(path)[0]().record.undone == (Move(1, "h10"),)


@pytest.mark.parametrize(
    ("text", "expected", "notices"),
    [
        ("H8I9J10", "h8 i9 j10", ""),
        ("h8, i9; j10.", "h8 i9 j10", ""),
        ("1.h8 2.i9 3.j10", "h8 i9 j10", ""),
        ("1) h8-i9\n2) j10 *", "h8 i9 j10", ""),
        ("1. h8\ni9 2.\nj10", "h8 i9 j10", ""),
        ("# mine\nh8\ni9\nj10", "h8 i9 j10", ""),
        ("h8 i9\nj10", "h8 i9 j10", ""),
        ("Ｈ８，ｉ９", "h8 i9", ""),
        ("h8 t20", "h8 t20", "size_assumed"),
        ("h8 i9 1-0", "h8 i9", "result_dropped"),
        (f"{FIVE} 1-0", FIVE, ""),
        (f"{SIX} h8", f"{SIX} h8", "rule_assumed"),
        ("From a letter (see below):\n(;GM[5];;B[hh]W[ig]B[jf])", "h8 i9 j10", ""),
        ("(;GaMe[4]SiZe[9:7];Black[ia];White[ag])", "i7 a1", ""),
        ("(;B[hh]C[a \\] (b) ;W[aa\\]](;W[ig](;B[jf])(;B[aa]))(;W[bb]))", "h8 i9 j10", "variations_dropped"),
        ("(;B[hh](;W[ig](;B[jf])))", "h8 i9 j10", ""),
        ("(;B[hh];W[];B[tt])", "h8", "passes_dropped"),
        ("(;SZ[20];B[tt])", "t1", ""),
        ("```text\nh8 i9\n```\n", "h8 i9", ""),
        ("(;GM[4]AB[hh:ih]AW[aa];W[bb])", "h8 a15 i8 b14", "set_up_as_moves"),
        ("(;RE[B+Resign];B[hh];W[ig])", "h8 i9 resign", ""),
        ("(;RE[W+T];B[hh])", "h8 timeout", ""),
        ("(;RE[Draw];B[hh])", "h8 draw", ""),
        (f"(;RE[W+R]{SGF_FIVE})", "a15 a13 b15 b13 c15 c13 d15 d13 e15", "result_dropped"),
        (f"(;GM[1]SZ[9]KM[6.5]{SGF_FIVE})", "a9 a7 b9 b7 c9 c7 d9 d7 e9", ""),
        ("(;GM[1]SZ[19];B[jj];W[ki])", "j10 k11", ""),
        (f"(;RU[RIF]{DOUBLE_THREE})", "f8 a15 g8 a13 h10 a11 h9 a9", "foul_dropped"),
        ("(;RU[Caro];B[hh])", "h8", "rule_unknown"),
        ("PISKVORKY 20x10, 1:1, 0\n20, 1\n1,10\n0", "t10 a1", ""),
        (HEADER + "8,8,0\n", "h8", "may_be_cut"),
    ],
)
def test_what_real_files_hold(text, expected, notices):
    game = read(text)
    assert (moves(game.record), " ".join(notice.code for notice in game.notices)) == (expected, notices)
    assert bool(notice_text(game.notices)) == bool(notices)


def test_the_rule_the_first_side_and_the_loser():
    assert [read(text).record.options["rule"] for text in (SIX, f"{SIX} h8")] == ["freestyle", "standard"]
    assert read("(;RE[B+R];W[hh];B[ig])").record.moves == ((1, "h8"), (0, "i9"), (1, "resign"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "The file is empty."),
        ("Dear Ann,", "not a saved game"),
        ("\x89PNG\0\0(;B[hh])", "not a saved game"),
        ("h8 i9 h8", "Move 3 (h8) is on an occupied point."),
        ("h8 i0", "Move 2 (i0) is off the board."),
        ("h8 i92", "Move 2 (i92) is off the board."),
        ("h8 i", "Move 2 (i) cannot be read."),
        ("h8 с9", "Move 2 (с9) cannot be read."),
        ("1. h8 i9 4. j10", "Move 3 (4. j10) has the wrong number"),
        (f"{FIVE} h8", "Move 10 (h8) comes after the game has ended."),
        ("(;GM[1]SZ[19];B[pd];W[dp])", "game of Go"),
        ("(;GM[1]SZ[9];B[ee];W[cc];B[ee])", "game of Go"),
        ("(;KM[6.5]HA[2]AB[dd][ll];W[hh])", "game of Go"),
        ("(;GM[1];B[pd])", "game of Go"),
        ("(;GM[3];W[e2e4])", "another game"),
        ("(;SZ[52];B[hh])", "The board is 52×52"),
        ("(;SZ[big];B[hh])", "The board is big"),
        ("(;SZ[15])", "no moves"),
        ("(;B[hh];W[];B[ig])", "Move 2 is a pass"),
        ("(;B[hh];B[ig])", "Move 2 (ig) is the same side's second"),
        ("(;SZ[15];B[hh];W[pa])", "Move 2 (p15) is off the board."),
        ("(;B[h8])", "Move 1 (h8) cannot be read."),
        ("(;SZ[15]AB[aa][bb][pp];W[hh])", "A set-up stone is off the board."),
        ("(;B[hh];AW[aa];B[bb])", "added or removed by hand"),
        ("(;B[hh]);W[ig])", "damaged"),
        ("(;B[hh];W ig];B[aa])", "damaged"),
        (f"(;RU[Renju]{DOUBLE_THREE};W[oo])", "Move 9 (h8) breaks the rules. Forbidden in renju"),
        (HEADER + "8,8,0\n9,9,0\n10,1", "cut off at move 3 (10,1)."),
        ("(;GM[4];B[hh];W[ig];B[j", "cut off after move 2 (W[ig])."),
        (HEADER + "8,8,0\n9", "cut off at move 2 (9)."),
        (HEADER + "8,8,0\n9,x,0\n10,10,0\n-1", "Move 2 (9,x,0) cannot be read."),
        (HEADER + "8,8,0\noops\n10,10\n-1", "Move 2 (oops) cannot be read."),
        (HEADER + "0,8,0\n-1", "Move 1 (?) is off the board."),
        ("Piskvorky 15x", "damaged"),
    ],
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(Refusal) as caught:
        read(text)
    assert message in reason(caught.value)


def test_an_sgf_cut_off_anywhere_is_refused():
    text = TEXTS["sgf"].strip()
    for length in range(2, len(text)):
        with pytest.raises(Refusal, match=r"file_damaged|cut_off_after"):
            read(text[:length])


@pytest.mark.parametrize(
    "text",
    [
        "h8i9\nh8h8\n\nh8g7",
        "h8 i9\nh8 h8\nh8 g7",
        "1. h8 i9\n1. h8\n2. h8\nh8g7",
        "(;B[hh](;W[ig])(;W[aa]))\n(;B[hh];W[hh])(;B[hh];W[gi])",
        "".join(f"{HEADER}8,8,0\n{move},0\n-1\n" for move in ("9,7", "8,8", "7,9")),
    ],
)
def test_a_bad_game_leaves_the_others_readable(text):
    first, second, third = read_games(text.encode())
    assert (moves(first().record), moves(third().record)) == ("h8 i9", "h8 g7")
    with pytest.raises(Refusal, match="occupied"):
        second()


def test_deep_nesting_is_read_and_excess_is_refused():
    assert moves(read("(;B[hh]" + "(;" * 500_000 + "W[ig]" + ")" * 500_001).record) == "h8 i9"
    for data, code in ((b"h8i9\n" * 100_001, "too_many_games"), (bytes(10_000_001), "file_too_large")):
        with pytest.raises(Refusal, match=code):
            read_games(data)


def test_what_is_written():
    record = played("h8 i9", ("a]b", "c\\"))
    assert write_game(record, "pos") == ("h8i9\n", [])
    assert write_game(record, "psq") == ("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,7,0\nhomo-a]b\nhomo-c\\\n0\n", [])
    root, *nodes = sgf_grammar.parse_sgf_game(write_game(record, "sgf")[0].encode()).sequence
    assert (root["GM"], root["PB"], root["PW"]) == ([b"4"], [b"a\\]b"], [b"c\\\\"])
    assert nodes == [{"B": [b"hh"]}, {"W": [b"ig"]}]
    lossy = write_game(played("h8 resign", rule="renju", width=19), "pos")[1]
    assert [notice.code for notice in lossy] == ["rule_lost", "ending_lost", "size_lost"]


@pytest.mark.parametrize("name", ["8,8,0", "-1", "0", "Piskvorky 9x9, 1", "a,1,b", "2,Free"])
def test_a_name_cannot_pass_for_a_psq_move(name):
    record = read(write_game(played("h8", (name, "Ann")), "psq")[0]).record
    assert (moves(record), names(record)[1]) == ("h8", "Ann")


@pytest.mark.parametrize(
    ("record", "refused"),
    [
        (played("h8", first=1), {"psq": "white_first", "pos": "white_first"}),
        (played("ad1", game="tic-tac-toe", width=30), {"pos": "too_wide"}),
        (played("a1", game="tic-tac-toe", length=4), dict.fromkeys(FORMATS, "not_five_in_a_row")),
        (new_record("lines", LinesOptions(), 1), dict.fromkeys(FORMATS, "not_five_in_a_row")),
        (played(""), dict.fromkeys(FORMATS, "no_moves")),
    ],
)
def test_a_format_refuses_what_it_cannot_hold(record, refused):
    for name in FORMATS:
        if name in refused:
            with pytest.raises(Refusal, match=refused[name]):
                write_game(record, name)
        else:
            assert read(write_game(record, name)[0]).record.moves == record.moves


@st.composite
def games(draw):
    shape = {"width": draw(st.integers(5, 26)), "height": draw(st.integers(5, 30))}
    rule = draw(st.sampled_from(["freestyle", "standard", "renju"]))
    name = st.text("ab]\\[(;):я棋", max_size=6)
    record = played("", (draw(name), draw(name)), rule=rule, **shape)
    match = replay(record)
    for cell in draw(st.lists(st.sampled_from(list(match.options.grid.cells())), min_size=1, unique=True)):
        with contextlib.suppress(Refusal):
            match.play(Move(match.state.to_move, match.options.grid.name(cell)))
    if not match.outcome and (ending := draw(st.sampled_from(["", "resign", "timeout", "leave"]))):
        match.play(Move(draw(st.integers(0, 1)), ending))
    return replace(record, moves=tuple(match.moves))


@settings(QUICK, max_examples=60)
@given(games())
def test_a_game_survives_export(record):
    assert read(write_game(record, "sgf")[0]) == (record, ())
    stones = tuple(move for move in record.moves if move.text[-1].isdigit())
    assert read(write_game(record, "pos")[0]).record.moves == stones
    text, losses = write_game(record, "psq")
    back, kept = read(text).record, stones if Notice("ending_lost") in losses else record.moves
    assert (back.moves, names(back)) == (kept, names(record))


PIECES = [
    *"()[];\\,.:\n 019-#{",
    "AB[aa:",
    "SZ[",
    "B[",
    "W[]",
    "RE[B+R]",
    "RU[renju]",
    "CA[gbk]",
    "pass",
    "²",
]
NOISE = st.binary(max_size=3) | st.sampled_from([piece.encode() for piece in PIECES])


@settings(QUICK, max_examples=400)
@given(
    st.sampled_from(list(TEXTS)),
    st.lists(st.tuples(st.integers(0, 110), st.integers(0, 5), NOISE), max_size=4),
)
def test_a_garbled_file_is_playable_or_refused_in_words(kind, edits):
    data = TEXTS[kind].encode()
    for start, length, noise in edits:
        data = data[: start % (len(data) + 1)] + noise + data[start % (len(data) + 1) + length :]
    try:
        for game in read_games(data):
            record = game().record
            assert tuple(replay(record).moves) == record.moves
            assert read(write_game(record, "sgf")[0]).record == record
    except Refusal as refusal:
        assert reason(refusal) != reason(Refusal("a code without words"))
