"""What each medal is called, and what it asks for."""

from typing import NamedTuple

from game.ui.i18n import N_


class Words(NamedTuple):
    name: str
    task: str


WORDS = {
    "hundred": Words(N_("First hundred"), N_("Score 100 in Classic")),
    "five-hundred": Words(N_("Laurels"), N_("Score 500 in Classic")),
    "king": Words(N_("The crown"), N_("Score 1,500 in Classic")),
    "seven": Words(N_("Rainbow"), N_("Clear seven in a line")),
    "nine": Words(N_("Nine in a line"), N_("Clear nine balls in one straight line")),
    "crossing": Words(N_("Crossroads"), N_("Clear two lines with one ball")),
    "blind": Words(N_("Blindfold"), N_("Score 200 in Classic with the next balls hidden")),
    "combo": Words(N_("On fire"), N_("Make a ×3 combo in Arcade")),
    "chain": Words(N_("Chain reaction"), N_("Set off two bombs with one move")),
    "modes": Words(N_("Full palette"), N_("Score 50 in each of the six modes")),
    "sweeper": Words(N_("Clean sweep"), N_("Clear 500 lines in all")),
    "clean-board": Words(N_("Perfect fit"), N_("Solve 10 Lines puzzles")),
    "walker": Words(N_("On foot"), N_("Score 50 in Lines Together")),
    "team": Words(N_("Teamwork"), N_("Score 100 with a friend in Lines Together")),
    "five": Words(N_("First five"), N_("Beat any rival at Gomoku")),
    "lightning": Words(N_("Lightning"), N_("Beat the Frog or better in 10 moves")),
    "marathon": Words(N_("Patience"), N_("Win with 60 stones on the board")),
    "renju": Words(N_("By the book"), N_("Win at Renju with Black")),
    "fox": Words(N_("Outfoxed"), N_("Beat the Fox or better with White")),
    "dragon": Words(N_("Dragon tamer"), N_("Beat the Dragon at Gomoku")),
    "sharp-eye": Words(N_("Sharp eye"), N_("Solve 10 Gomoku puzzles")),
    "sage": Words(N_("Professor"), N_("Solve 100 Gomoku puzzles")),
    "stalemate": Words(N_("In balance"), N_("Draw with the Dragon on 3×3")),
    "sheet": Words(N_("Back of the class"), N_("Win with five in a row on a big sheet")),
    "anchor": Words(N_("Anchors aweigh"), N_("Beat any rival at Sea Battle")),
    "last-ship": Words(N_("Narrow escape"), N_("Win with one ship left")),
    "salvo": Words(N_("Broadside"), N_("Win a battle of salvos")),
    "gunner": Words(N_("Sharpshooter"), N_("Sink a fleet in 45 shots or fewer")),
    "unsinkable": Words(N_("Unsinkable"), N_("Win without losing a ship")),
    "admiral": Words(N_("The admiral’s cap"), N_("Beat the Walrus three times")),
    "navigator": Words(N_("Navigator"), N_("Solve 10 fleet puzzles")),
    "lighthouse": Words(N_("Lighthouse"), N_("Solve a hard fleet puzzle")),
    "page": Words(N_("A page turned"), N_("Pass all ten stages of a page")),
    "summit": Words(N_("The summit"), N_("Beat the rivals of all six pages")),
    "constellation": Words(N_("Constellation"), N_("Win 150 stars on the Journey")),
    "full-day": Words(N_("A good day"), N_("Pass all three challenges of a day")),
    "week": Words(N_("A whole week"), N_("Pass a challenge of seven days in a row")),
    "perfect-day": Words(N_("A perfect day"), N_("Win all nine stars of a day")),
    "company": Words(N_("Good company"), N_("Play a game for two at one screen")),
    "network": Words(N_("Away win"), N_("Win a game over the network")),
    "quadrille": Words(N_("All four"), N_("Finish each of the four games")),
    "regular": Words(N_("A regular"), N_("Finish 100 games")),
}
