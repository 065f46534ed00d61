import json

import pytest

from tools.bench.__main__ import main


def test_it_counts_the_balls_of_capped_games(capsys):
    main(["lines", "--preview", "cells", "--games", "3", "--turns", "30", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert result["games_capped"] == len(result["balls"]) == 3
    assert result["median_balls"] == result["balls"][1]
    assert 25 <= result["median_balls"] <= 3 * 31


def test_no_games_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["lines", "--games", "0"])
    assert "from 1 up" in capsys.readouterr().err
