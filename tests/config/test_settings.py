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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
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


@pytest.mark.parametrize(
    ("written", "path"),
    [
        (r'"D:\bots\new\starhost.db"', r"D:\bots\new\starhost.db"),
        (r'"D:\a\t.db"  # "quoted"', r"D:\a\t.db"),
        (r"'D:\bots\new.db'", r"D:\bots\new.db"),
        (r"D:\bots\new.db", r"D:\bots\new.db"),
        (r'"D:\\bots\new.db"', r"D:\\bots\new.db"),
        (r'"\\nas\bots\new.db"', r"\\nas\bots\new.db"),
        (r"'\\nas\bots\new.db'", r"\\nas\bots\new.db"),
    ],
)
def test_a_windows_path_keeps_its_backslashes(written, path):
    Path(".env").write_bytes(f"STARHOST_DB={written}\r\nDISCORD_TOKEN=a.b.c\r\n".encode())
    settings = load_settings()
    assert (str(settings.database), settings.token) == (path, "a.b.c")


@pytest.mark.parametrize("first", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("appended", ["utf-16-le", "utf-16", "utf-8"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_appended_line_is_read_or_its_encoding_is_named(first, appended, end):
    start = "DISCORD_TOKEN=\r\nSTARHOST_DB=игра.db\r\n".encode(first)
    Path(".env").write_bytes(start + f"DISCORD_TOKEN=a.b.c{end}".encode(appended))
    if first[:5] == appended[:5]:
        settings = load_settings()
        assert (settings.token, settings.database.name) == ("a.b.c", "игра.db")
    else:
        with pytest.raises(SettingsError, match=r"\.env.* as UTF-8"):
            load_settings()


def test_a_file_in_a_code_page_is_refused_with_its_line_and_not_quoted():
    Path(".env").write_bytes("\nDISCORD_TOKEN=a.b.c # clé\n".encode("cp1252"))
    with pytest.raises(SettingsError, match=r"\.env\. Line 2: .* as UTF-8") as refusal:
        load_settings()
    assert "a.b" not in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (b'DISCORD_TOKEN="a.b.c', "DISCORD_TOKEN .*close any quotes"),
        (b"set STARHOST_DB=a.db", "STARHOST_DB .*as STARHOST_DB=value"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_not_guessed(line, why, monkeypatch):
    Path(".env").write_bytes(line)
    with pytest.raises(SettingsError, match=f"Cannot read {why}") as refusal:
        load_settings()
    assert ".env" in str(refusal.value)
    assert "a.b" not in str(refusal.value)
    monkeypatch.setenv(why.split()[0], "given")
    assert "given" in (load_settings().token, load_settings().database.name)
