from datetime import date

import pytest

from analytics.errors import InputError, NotFoundError
from store import open_file, set_athlete
from store.accounts import account_named, grant_coach, revoke_coach, seat_of


def test_setting_again_changes_only_what_is_given(db):
    first = set_athlete(db, "Élite  One", born=date(1968, 3, 4), timezone="america/new york")
    set_athlete(db, " e\u0301lite one", units="imperial")
    athlete = open_file(db).athlete
    assert (athlete.id, athlete.name, athlete.born) == (first.id, "Élite One", date(1968, 3, 4))
    assert (athlete.timezone, athlete.timezone_assumed, athlete.units) == (
        "America/New_York",
        False,
        "imperial",
    )


def test_the_machines_time_zone_is_marked_as_assumed(db):
    assert set_athlete(db, "Test").timezone_assumed


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"name": " "}, "1 to 80"),
        ({"name": "x" * 81}, "1 to 80"),
        ({"name": "a\x1b[2J"}, "printable"),
        ({"name": "Test", "timezone": "Mars/Olympus"}, "IANA name"),
        ({"name": "Test", "born": date(2968, 1, 1)}, "date of birth"),
    ],
)
def test_bad_details_create_nobody(db, details, cause):
    with pytest.raises(InputError, match=cause):
        set_athlete(db, **details)
    with pytest.raises(NotFoundError, match="no athlete yet"):
        open_file(db)


def test_among_several_athletes_one_must_be_named(db):
    set_athlete(db, "One")
    set_athlete(db, "Two")
    assert open_file(db, "TWO").athlete.name == "Two"
    with pytest.raises(InputError, match="--athlete: One, Two"):
        open_file(db)
    with pytest.raises(NotFoundError, match="Choose from One, Two"):
        open_file(db, "Three")


def test_a_coach_sits_only_at_the_files_granted(db):
    one, _ = set_athlete(db, "One"), set_athlete(db, "Two")
    coach = grant_coach(db, one, "Coach")
    seat = seat_of(db, coach, "one")
    assert (seat.athlete.id, seat.role) == (one.id, "coach")
    with pytest.raises(InputError, match="no file of its own"):
        seat_of(db, coach)
    with pytest.raises(NotFoundError):
        seat_of(db, coach, "Two")
    revoke_coach(db, one, "Coach")
    with pytest.raises(NotFoundError):
        seat_of(db, coach, "One")


def test_an_athlete_cannot_lose_their_own_seat(db):
    one = set_athlete(db, "One")
    with pytest.raises(InputError, match="is the athlete"):
        grant_coach(db, one, "one")
    with pytest.raises(NotFoundError, match="nothing to revoke"):
        revoke_coach(db, one, "One")
    assert seat_of(db, account_named(db, "One")).role == "athlete"
