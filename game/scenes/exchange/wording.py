"""The player's words for what the file formats refuse and leave out. The command line uses them too."""

from collections.abc import Iterable

from game.core.errors import Refusal
from game.rules.catalogue import BadMove
from game.scenes.wording import file_refusal
from game.storage.formats import Notice
from game.ui.i18n import N_, _

_REFUSALS = {
    "file_empty": N_("The file is empty."),
    "not_a_record": N_("This is not a saved game, nor SGF, PSQ or move text."),
    "go_game": N_("This is a game of Go, not Gomoku."),
    "other_game": N_("This SGF holds another game than Gomoku."),
    "bad_size": N_("The board is {detail}, but its sides must be from 5 to 30."),
    "no_moves": N_("The game has no moves."),
    "too_many_games": N_("The file holds too many games or variations. Split it into smaller ones."),
    "game_too_long": N_("The game is longer than any board can hold."),
    "board_edited": N_("Stones are added or removed by hand during the game, which cannot be replayed."),
    "set_up_off_board": N_("A set-up stone is off the board."),
    "has_set_up": N_("This format has only moves, and this game starts from set-up stones."),
    "dealt_for_rule": N_("The first stones were dealt for the game’s own rule."),
    "has_pass": N_("This format has no passes, and this game has one."),
    "link_without_moves": N_("The link names a page, but holds no moves. Copy the moves from that page."),
    "not_five_in_a_row": N_("This format holds only games of five in a row."),
    "too_wide": N_("Move text has letters for 26 columns, and this board has more."),
    "white_first": N_("In this format Black always starts, and here White did."),
}
_BAD_MOVES = {
    "malformed_move": N_("Move {number} ({move}) cannot be read."),
    "cut_off": N_("The file is cut off at move {number} ({move})."),
    "cut_off_after": N_("The file is cut off after move {number} ({move})."),
    "misnumbered": N_("Move {number} ({move}) has the wrong number: a move may be missing."),
    "occupied": N_("Move {number} ({move}) is on an occupied point."),
    "off_board": N_("Move {number} ({move}) is off the board."),
    "out_of_turn": N_("Move {number} ({move}) is the same side's second in a row."),
    "game_over": N_("Move {number} ({move}) comes after the game has ended."),
    "pass": N_("Move {number} is a pass, which a game without an opening rule cannot hold."),
}
_NOTICES = {
    "variations_dropped": N_("Variations were left out: this is the main line."),
    "passes_dropped": N_("The passes at the end were left out."),
    "foul_dropped": N_("The last move, {detail}, is forbidden in renju and loses. It was left out."),
    "result_dropped": N_("The moves do not show the stated result, so it was left out."),
    "ending_assumed": N_("The file does not say how the game was won, so it is shown as a resignation."),
    "set_up_as_moves": N_("The set-up stones became the first moves; their order is a guess."),
    "may_be_cut": N_("The file has no closing line, so it may be cut off."),
    "size_assumed": N_("No board size is named; {detail} holds the moves."),
    "rule_assumed": N_("Play goes on after six in a row, so the rule is taken to be exactly five."),
    "rule_unknown": N_("The rule “{detail}” is unknown; one that allows the moves is used."),
    "rule_lost": N_("The rule is not kept."),
    "opening_lost": N_(
        "The opening’s choices are not kept: each player has the colour that they ended with."
    ),
    "ending_lost": N_("The result is not kept."),
    "size_lost": N_("The board size, {detail}, is not kept."),
}


def reason(refusal: Refusal) -> str:
    if isinstance(refusal, BadMove) and refusal.code in _BAD_MOVES:
        return _(_BAD_MOVES[refusal.code]).format(number=refusal.number, move=refusal.detail)
    if refusal.code in _REFUSALS:
        return _(_REFUSALS[refusal.code]).format(detail=refusal.detail)
    return file_refusal(refusal)


def notice_text(notices: Iterable[Notice]) -> str:
    return " ".join(_(_NOTICES[code]).format(detail=detail) for code, detail in notices)
