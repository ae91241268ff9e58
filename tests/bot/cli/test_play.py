import pytest
from typer.testing import CliRunner

from bot.cli.main import app


@pytest.fixture
def starhost(tmp_path, monkeypatch, errors):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STARHOST_DB", str(tmp_path / "starhost.db"))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    return lambda words, keys="": CliRunner().invoke(app, words.split(), input=keys)


@pytest.mark.parametrize("game", ["star-truck --set rounds=4", "orion-trail --set legs=1"])
def test_enter_plays_a_whole_game_between_people_and_a_computer(starhost, game):
    result = starhost(f"play {game} --player Ann --player Bob --computers 1", "\n" * 400)
    assert result.exit_code == 0
    assert "Pass the keyboard to Bob" in result.output
    assert "Game over" in result.output
    assert "Ann: luck" in result.output
    assert "**" not in result.output
    assert "<@" not in result.output


def test_a_game_is_saved_and_resumes(starhost):
    first = starhost("play star-truck", "\nbuy hazmat\nq\n")
    assert "You bought the Hazmat permit" in first.output
    resumed = starhost("play", "/log\n")
    assert "Resuming" in resumed.output
    assert "bought the Hazmat permit" in resumed.output
    assert resumed.exit_code == 0
    assert "Launch from" in starhost("play --new").output


def test_mistakes_at_the_prompt_are_explained(starhost):
    output = starhost("play star-truck", "99\ndance\nlaunch nowhere-at-all\ndues maybe\nq\n").output
    for why in ("Type a number from 1 to", "no such command", "no planet called", "yes or no"):
        assert why in output


def test_a_menu_is_a_numbered_list(starhost):
    assert "Your truck: Red rig" in starhost("play star-truck", "3\n1\nq\n").output


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("play chess", "no game"),
        ("play orion-trail --computers 5", "from 2 to 3"),
        ("play --computers 0", "from 2 to 8"),
        ("play --set rounds=0", "from 1 to 200"),
        ("play --set colour=red", "no option colour"),
    ],
)
def test_bad_arguments_get_one_sentence(starhost, words, why):
    result = starhost(words)
    assert result.exit_code
    assert why in result.output


def test_bad_arguments_do_not_cost_the_saved_game(starhost):
    starhost("play", "\nq\n")
    assert starhost("play --new --set rounds=0").exit_code
    assert "Resuming" in starhost("play").output


def test_make_run_without_a_token_says_how_to_get_one_and_plays(starhost):
    result = starhost("run --or-play", "q\n")
    assert result.exit_code == 0
    assert "discord.com/developers" in result.output
    assert "Launch from" in result.output
