import json

import pytest
from typer.testing import CliRunner

from bot.cli import review
from bot.cli.main import app
from bot.games import TITLES
from engine import export
from engine.match import Match
from tests.every_game.reviewing import logged

SHORT = {"star-truck": "rounds=3", "orion-trail": "legs=1"}


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)])


def saved(folder, name="star-truck", games=1):
    how = "--captains", "random,steady", "--set", SHORT[name], "--json"
    played = run("simulate", name, "--games", games, "--save", folder / "new" / "games", *how)
    assert played.exit_code == 0, played.output
    return json.loads(played.stdout), sorted((folder / "new" / "games").iterdir())


@pytest.mark.parametrize("name", TITLES)
def test_saved_games_are_the_simulated_ones_and_verify(tmp_path, name):
    figures, files = saved(tmp_path, name, games=10)
    assert [files[0].name, files[-1].name] == [f"{name}-01.json", f"{name}-10.json"]
    scores = []
    for file in files:
        assert run("verify", file).exit_code == 0
        record = json.loads(file.read_bytes())
        scores.append(record["result"]["outcome"]["scores"][record["players"].index("steady")])
    assert sum(scores) / 10 == pytest.approx(figures["by_captain"]["steady"]["score"]["mean"])


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    refused = run("simulate", "star-truck", "--games", 1, "--save", tmp_path / "file")
    assert refused.exit_code == 1
    assert "Cannot save games in" in refused.stderr


@pytest.mark.parametrize("name", TITLES)
def test_it_prints_pages_or_json(tmp_path, name):
    _, [file] = saved(tmp_path, name)
    printed = run("review", file, "--json")
    seats = json.loads(printed.stdout)["seats"]
    assert [seat["name"] for seat in seats] == ["random", "steady"]
    scores = json.loads(file.read_bytes())["result"]["outcome"]["scores"]
    assert [seat["score"] for seat in seats] == scores
    assert seats[0]["lost"] > seats[1]["lost"] >= 0
    assert seats[0]["luck"] != 0
    assert "100%" in printed.stderr
    pages = run("review", file).stdout
    assert "random: luck" in pages
    assert "Costly decision 1" in pages


def test_a_file_that_will_not_do_gets_its_reason(tmp_path, monkeypatch):
    _, [file] = saved(tmp_path)
    whole = file.read_bytes()
    game, pack, setup, _ = logged("star-truck", ["steady"] * 2, "1", rounds=1)
    match, first = Match.begin(game, pack, setup)
    for data, reason in [
        (whole[: len(whole) // 2], "not a readable export"),
        (whole.replace(b'"amount": 2000', b'"amount": 2001'), "Entry 0"),
        (export.export(match, setup, ["a", "b"], [first]), "once it is over"),
        (b" " * (export.LARGEST_EXPORT + 1), "over 64 MiB"),
    ]:
        file.write_bytes(data)
        refused = run("review", file)
        assert (refused.exit_code, refused.stdout) == (1, "")
        assert reason in refused.stderr
    file.write_bytes(whole)
    monkeypatch.setattr(review, "LONGEST", 5)
    assert "over 5 entries" in run("review", file).stderr
    assert run("review", tmp_path / "none.json").exit_code == 2
