import os
from datetime import UTC, datetime
from pathlib import Path

import pytest

from analytics.errors import InputError
from store import Settings


@pytest.mark.parametrize("now", ["2025-10-22T00:00:00Z", "2025-10-22T02:00+02:00", "2025-10-22", "20251022"])
def test_a_pinned_clock(monkeypatch, now):
    monkeypatch.setenv("PACENOTE_NOW", now)
    assert Settings.load().clock() == datetime(2025, 10, 22, tzinfo=UTC)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("NOW", "last Tuesday", "write it like 2025-10-22T12:00:00Z"),
        ("NOW", "2025", "write it like 2025-10-22T12:00:00Z"),
        ("MAX_TOOL_CALLS", "0", "Input should be greater than or equal to 1"),
        ("HOME", "~no-such-user/data", "its ~ names no user"),
    ],
)
def test_a_bad_value_names_its_variable(monkeypatch, name, value, cause):
    monkeypatch.setenv(f"PACENOTE_{name}", value)
    with pytest.raises(InputError, match=f"PACENOTE_{name}: {cause}"):
        Settings.load()


def test_dotenv_is_read_and_gives_way_to_the_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", {**os.environ, "PACENOTE_MAX_TOOL_CALLS": "3"})
    lines = "PACENOTE_MODEL=offline\r\nPACENOTE_MAX_TOOL_CALLS=5\r\nPACENOTE_NOW=\r\n"
    Path(".env").write_bytes(lines.encode("utf-8-sig"))
    settings = Settings.load()
    assert (settings.model, settings.max_tool_calls, settings.now) == ("offline", 3, None)


def test_dotenv_in_another_encoding_says_how_to_save_it():
    Path(".env").write_text("PACENOTE_MODEL=offline", encoding="utf-16")
    with pytest.raises(InputError, match="Save it again as UTF-8"):
        Settings.load()


def test_a_home_that_cannot_be_made_names_its_variable():
    Path("taken").touch()
    with pytest.raises(InputError, match="Set PACENOTE_HOME"):
        Settings(home=Path("taken/data")).in_home("secret")


def test_the_generated_secret_is_private_lasting_and_this_homes_own(settings):
    secret = settings.signing_secret()
    assert len(secret) >= 32
    assert secret == Settings().signing_secret() != Settings(home=Path("other")).signing_secret()
    assert (settings.home / "secret").stat().st_mode & 0o077 == 0


def test_a_given_secret_must_be_long_enough():
    assert Settings(secret="x" * 32).signing_secret() == "x" * 32
    with pytest.raises(InputError, match="at least 32 characters"):
        Settings(secret="x" * 31).signing_secret()
