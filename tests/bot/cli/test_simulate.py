import json
from collections import Counter
from statistics import stdev

import pytest
from typer.testing import CliRunner

from bot.cli.intervals import Sample, share_of
from bot.cli.main import app
from bot.cli.report import print_report
from bot.cli.study import Entrant, Study
from bot.cli.tally import Tally
from bot.games import TITLES
from engine.game import Facts, Habit, Outcome
from engine.playout import Playout
from engine.visits import Visits
from tests.config.tiny import TINY

QUICK = "star-truck --games 4 --set rounds=2"


def simulate(line, *more):
    return CliRunner().invoke(app, ["simulate", *line.split(), *map(str, more)])


def figures(line, *more):
    result = simulate(line, *more, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def study_of(*captains, visits=None):
    entrants = tuple(Entrant(name, Habit.NONE) for name in captains)
    return Study(TITLES["star-truck"].game, None, {}, entrants, 0, "0", visits)


@pytest.mark.parametrize("game", TITLES)
def test_json_has_the_promised_keys(game):
    found = figures(f"{game} --players 2 --games 4 --captains steady,random --set overlap=off")
    assert (found["games"], found["finished"]) == (4, 4)
    assert found["actions"] > 4 * found["stops_per_game"] > 4 * found["rounds_mean"] > 0
    assert found["seconds"] > 0
    assert len(found["wins_by_seat"]) == 2
    assert sum(found["wins_by_seat"]) == pytest.approx(1)
    assert list(found["wins_by_captain"]) == ["steady", "random"]
    assert sum(found["wins_by_captain"].values()) == pytest.approx(1)


def test_results_depend_on_the_seed_and_not_on_the_workers():
    line = "star-truck --games 23 --set rounds=3 --captains random,steady,steady"
    alone, shared, other = (
        figures(f"{line} {more}") | {"seconds": 0, "seed": ""}
        for more in ("--jobs 1", "--jobs 2", "--jobs 1 --seed 7")
    )
    assert alone == shared != other


def test_visits_are_reported_only_when_asked_for_and_turned_into_days():
    line = "star-truck --games 4 --players 3 --set rounds=4"
    plain, once, thrice = (figures(f"{line} {more}") for more in ("", "--visits 1", "--visits 3"))
    added = ("visits_per_day", "days", "visits", "decisions_per_visit")
    assert [plain[key] for key in added] == [None] * 4
    assert thrice["visits_per_day"] == 3
    assert once["days"]["mean"] == once["visits"]["mean"] == thrice["visits"]["mean"]
    assert thrice["days"]["mean"] == pytest.approx(once["days"]["mean"] / 3)
    made = once["decisions_per_visit"]["histogram"]
    assert sum(int(decisions) * times for decisions, times in made.items()) == once["actions"]


def test_timing_goes_with_its_captain():
    line = "orion-trail --games 3 --set legs=1 --set overlap=on --timing first,any,last"
    found = figures(line, "--orders", "none,none,full", "--visits", 2)
    labels = ["steady/none/first", "steady/none/any", "steady/full/last"]
    assert (list(found["by_captain"]), found["finished"]) == (labels, 3)
    assert "Timing: first, any, last.\n" in simulate(line).stdout


def test_everyone_sits_in_every_seat_equally_often():
    study = study_of("a", "b", "c")
    sat = Counter((s, e.captain) for game in range(6) for s, e in enumerate(study.seating(game)))
    assert list(sat.values()) == [2] * 9


def test_orders_go_with_their_captain_and_save_stops():
    line = "star-truck --games 4 --players 2 --orders"
    none, mixed, full = (figures(line, orders) for orders in ("none", "full,none", "full"))
    assert list(mixed["wins_by_captain"]) == ["steady/full", "steady/none"]
    assert list(full["wins_by_captain"]) == ["steady"]
    assert full["stops_per_game"] < none["stops_per_game"]


@pytest.mark.parametrize(
    ("setting", "options"),
    [
        ("union=off", {"union": False}),
        ("Union=No", {"union": False}),
        ("union=0", {"union": False}),
        ("union=on", {}),
        ("dock-limit=1", {"dock_limit": 1}),
        ("dock_limit=off", {}),
        ("wealth=5,000", {"wealth": 5000}),
    ],
)
def test_options_are_read_as_people_type_them(setting, options):
    found = figures(QUICK, "--set", setting)
    lobbys = {"contracts": True, "overlap": True}
    assert (found["options"], found["rounds_mean"]) == ({"rounds": 2, **lobbys, **options}, 2)


def test_the_lobbys_defaults_can_be_set_aside():
    assert figures(f"{QUICK} --set contracts=off --set overlap=off")["options"] == {"rounds": 2}


def test_a_pack_file_is_played_and_its_text_stays_text(tmp_path):
    file = tmp_path / "tiny.toml"
    file.write_bytes(TINY.replace("North", "[/b] :cat:").encode())
    result = simulate("star-truck --games 12 --set rounds=2 --pack", file)
    assert "12 simulated games for 2 players" in result.stdout
    assert "\n[/b] :cat: " in result.stdout
    assert "12/12" in result.stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("chess", 'no game called "chess"'),
        ("star-truck --players 9", "2 to 8 players, not 9"),
        ("star-truck --games 0", "--games must be from 1"),
        ("star-truck --jobs 0", "--jobs must be at least 1"),
        ("star-truck --captains stedy", 'the nearest is "steady"'),
        ("star-truck --players 3 --captains steady,random", "2 names for 3 players"),
        ("star-truck --captains steady,random --orders none,none,full", "2 names for 3 players"),
        ("star-truck --orders all", '"none", "course", "full"'),
        ("star-truck --visits 0", "--visits must be from 1"),
        ("star-truck --visits 1441", "from 1 to 1,440"),
        ("star-truck --set overlap=off --timing first,last", "needs overlap"),
        ("star-truck --set overlap=on --timing frist", 'the nearest is "first"'),
        ("star-truck --set overlap=on --players 3 --timing first,last", "2 names for 3 players"),
        ("star-truck --set rounds", "no equals sign"),
        ("star-truck --set round=3", 'the nearest is "rounds"'),
        ("star-truck --set rounds=0", 'from 1 to 200, not "0"'),
        ("star-truck --set rounds=on", 'from 1 to 200, not "on"'),
        ("star-truck --set union=maybe", 'on or off, not "maybe"'),
        ("star-truck --pack nowhere.toml", 'no file or built-in pack called "nowhere.toml"'),
    ],
)
def test_a_bad_argument_gets_one_sentence(line, said):
    result = simulate(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert said in result.stderr


def played(places, scores, order, ships, ending="home"):
    traits = [{"ship": ship} if ship else {} for ship in ships]
    facts = Facts(order, traits, {"loads": scores}, {"restart": ending != "home"})
    return Playout(places and Outcome(scores, places, ending), 10, 5, 7, facts)


@pytest.fixture
def tallied():
    tally = Tally(study_of("a", "b", "b"))
    tally.add(played((1, 2, 3), (9, 6, 3), (2, 0, 1), ("tug", "tug", "ark")))
    tally.add(played((1, 3, 1), (8, 1, 8), (0, 1, 2), ("tug", None, "tug"), "late"))
    tally.add(played(None, (0, 0, 0), (0, 1, 2), ("ark", "ark", "ark")))
    return tally.figures("standard", 1)


def test_shared_wins_are_split_and_unfinished_games_left_out(tallied):
    assert (tallied.games, tallied.finished, tallied.actions) == (3, 2, 30)
    assert tallied.wins_by_seat == [0.25, 0.5, 0.25]
    assert tallied.wins_by_captain == {"a": 0.75, "b": 0.25}
    assert [place.score.mean for place in tallied.by_seat] == [5.5, 5, 7]
    assert tallied.flags["restart"].share == tallied.endings["late"].share == 0.5
    assert tallied.counts["loads"].histogram == {1: 1, 3: 1, 6: 1, 8: 2, 9: 1}


def test_the_fair_share_of_a_trait_is_its_share_of_the_seats(tallied):
    ark, tug = tallied.by_trait["ship"].values()
    assert (tug.wins.share, tug.fair, tug.win_rate) == (1, 4 / 6, 0.5)
    assert (ark.wins.share, ark.fair) == (0, 1 / 6)
    assert (tug.edge.mean, ark.edge.mean) == pytest.approx((1 / 3, -1 / 6))


def test_the_report_shows_the_figures(tallied, capsys):
    print_report(tallied)
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "tug 100.0% 34.2-100.0 66.7% +33.3 ±0.0 50.0% 7.8 ±0.5" in rows
    assert f"late 50.0% 9.5-90.5 {'█' * 15}" in rows
    assert f"8 33.3% {'█' * 30}" in rows
    assert "Stops: mean 7.00 ±0.00" in rows


def test_the_report_shows_the_visits_of_the_games_that_finished(capsys):
    tally = Tally(study_of("a", "b", visits=2))
    for places, visits in (
        ((1, 2), Visits(4, [1, 2])),
        ((2, 1), Visits(6, [9])),
        (None, Visits(99, [7])),
    ):
        tally.add(played(places, (1, 1), (0, 1), ("tug", "tug")), visits)
    print_report(tally.figures("standard", 1))
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    start = rows.index("2 visits a day Mean") + 2
    assert rows[start : start + 3] == [
        "Days 2.50 ±0.98",
        "Visits by each player 5.00 ±1.96",
        "Decisions a visit, if any 4.00 ±6.53",
    ]


def test_one_game_gives_a_report_with_no_margins():
    assert "Rounds: mean 2.00\n" in simulate(QUICK, "--games", 1).stdout


def test_a_share_has_its_wilson_interval():
    share = share_of(81, 263)
    assert (share.low, share.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_seats_that_always_agree_add_no_confidence():
    values, sample = [3, 9, 4, 8], Sample()
    for value in values:
        sample.add([value] * 5)
    assert sample.mean().margin == pytest.approx(1.96 * stdev(values) / 2)
