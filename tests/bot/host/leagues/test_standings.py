"""The published tie-breaks, one at a time."""

from types import SimpleNamespace

from bot.host.leagues.league import Pairing
from bot.host.leagues.standings import standings


def ranked(*rounds, waiting="", out=""):
    """Each table is a word: its players from first to last, or all tied if it starts with =."""

    def pairing(word):
        players = list(word.lstrip("="))
        return Pairing(0, players, places=[1 + n * (word[0] != "=") for n in range(len(players))])

    names = sorted({*"".join(rounds), *waiting} - set("= "))
    league = SimpleNamespace(
        entrants={name: SimpleNamespace(out=name in out) for name in names},
        rounds=[SimpleNamespace(pairings=[*map(pairing, each.split())]) for each in rounds],
    )
    return {row.entrant: row for row in standings(league)}


def test_level_points_go_by_wins():
    table = ranked("abc def", "eca fbd")
    assert table["a"].points == table["b"].points == 12
    assert table["a"].place < table["b"].place


def test_then_by_what_the_opponents_scored():
    table = ranked("ab cd ef", "be fd")
    assert table["a"][2:4] == table["c"][2:4] == (12, 1)
    assert table["a"].place < table["c"].place


def test_then_by_their_games_against_each_other():
    table = ranked("ba cd", "ac db", "=ef")
    assert len({table[name][2:5] for name in "abcd"}) == 1
    table = ranked("ba", "ac db", "ce fd", "=ef")
    assert table["a"][2:5] == table["b"][2:5]
    assert table["b"].place < table["a"].place


def test_those_still_level_share_the_place():
    assert [row.place for row in ranked("=ab cd").values()] == [1, 2, 2, 4]


def test_somebody_who_is_out_with_nothing_is_below_those_still_playing():
    table = ranked("ab", waiting="cd", out="b")
    assert [table[name].place for name in "acdb"] == [1, 2, 2, 4]
