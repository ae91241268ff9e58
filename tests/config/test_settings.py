from pathlib import Path

import pytest

from config.settings import SettingsError, load_settings


@pytest.fixture(autouse=True)
def bare_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "STARHOST_DB", "STARHOST_API_BASE"):
        monkeypatch.delenv(name, raising=False)


def test_nothing_need_be_set():
    settings = load_settings()
    assert (settings.token, settings.api_base, settings.database.name) == ("", "", "starhost.db")
    assert settings.database.is_absolute()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dotenv_file_is_read_as_windows_tools_write_it(encoding):
    Path(".env").write_bytes("DISCORD_TOKEN=a.b.c\r\nSTARHOST_DB=~/spél.db\r\n".encode(encoding))
    settings = load_settings()
    assert (settings.token, settings.database) == ("a.b.c", Path.home() / "spél.db")


def test_the_environment_comes_before_the_file(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=stored\nSTARHOST_API_BASE=http://127.0.0.1:1/api/\n")
    monkeypatch.setenv("DISCORD_TOKEN", "given")
    settings = load_settings()
    assert (settings.token, settings.api_base) == ("given", "http://127.0.0.1:1/api")
    assert "given" not in repr(settings)


@pytest.mark.parametrize("pasted", [" a.b.c\n", '"a.b.c"', "Bot a.b.c"])
def test_a_token_is_forgiven_its_wrapping(monkeypatch, pasted):
    monkeypatch.setenv("DISCORD_TOKEN", pasted)
    assert load_settings().token == "a.b.c"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_TOKEN", "a.b\nc"),
        ("DISCORD_TOKEN", "“a.b.c”"),
        ("STARHOST_API_BASE", "127.0.0.1:1"),
        ("STARHOST_DB", "~no-such-user/starhost.db"),
        ("STARHOST_DB", "."),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=name) as refusal:
        load_settings()
    assert "a.b" not in str(refusal.value)


def test_an_unreadable_file_is_named():
    Path(".env").write_bytes(b"DISCORD_TOKEN=\xe9")
    with pytest.raises(SettingsError, match=r"Cannot read .*\.env"):
        load_settings()
