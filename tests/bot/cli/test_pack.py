import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.games import TITLES
from tests.config.tiny import edited

BUILT_IN = [(game, name) for game, title in TITLES.items() for name in title.packs.built_in]


def starhost(*words, charset="utf-8"):
    return CliRunner(charset=charset).invoke(app, [str(word) for word in words])


@pytest.mark.parametrize(("game", "name"), BUILT_IN)
def test_what_show_prints_passes_check(game, name, tmp_path):
    shown = starhost("pack", "show", game, name, charset="cp1252").stdout_bytes
    assert shown == TITLES[game].packs.source(name).encode()
    (tmp_path / "mine.toml").write_bytes(shown)
    checked = starhost("pack", "check", tmp_path / "mine.toml")
    assert checked.exit_code == 0
    assert f"is a playable {game} pack for 2 to" in checked.stdout


def test_check_names_the_file_the_line_and_the_cause_on_any_code_page(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_bytes(edited('to = "Brine"', 'to = "Жrinę"').encode())
    result = starhost("pack", "check", file, charset="cp1252")
    assert result.exit_code == 1
    assert result.stderr_bytes.decode().strip() == (
        f'{file}: Line 30, work_orders #1, to: there is no planet called "Жrinę"; '
        'the nearest is "Brine".'
    )


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["show", "star-trek"], 'the nearest is "star-truck"'),
        (["show", "star-truck", "standart"], 'the nearest is "standard"'),
        (["check", "missing.toml"], "Cannot read missing.toml"),
        (["check", "."], "Cannot read ."),
    ],
)
def test_a_bad_argument_gets_one_sentence(words, said):
    result = starhost("pack", *words)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert said in result.stderr
