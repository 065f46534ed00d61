def test_the_first_game_of_lines_has_a_king_whose_score_is_nobodys_best(launch):
    game = launch("lines")
    assert game.shows("Chick") and game.shows("to the crown")
    game.open("#top ten")
    assert {"Dragon", "Owl", "Chick"} <= set(game.texts)
    library = game.shell.store.library
    assert library.top_tens("lines") == [] and library.best_score("lines") == 0


def test_scores_that_the_cast_pushes_down_can_still_be_seen(launch):
    game = launch()
    for name in ("Ann", "Bob", "Cy"):
        game.shell.store.library.add_score(name, "lines", "cells", name, 5, False, False)
    game.start("lines")
    game.open("#top ten")
    assert game.shows("Bob") and not game.shows("Cy")
    game.open("Show the rivals")
    assert game.shows("Cy") and not game.shows("Dragon")
