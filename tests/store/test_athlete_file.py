from datetime import date

import pytest

from analytics.errors import InputError
from analytics.periods import Period
from analytics.streams import Streams
from analytics.volume import Volume
from store import open_file
from tests.support import activity, add

OCT_1, OCT_2, OCT_3 = (date(2025, 10, day) for day in (1, 2, 3))


def test_today_and_activity_dates_are_the_athletes_own(athlete):
    file = athlete(activity("2026-04-30", 5, at="20:00"), now="2026-04-30T21:00Z", timezone="Asia/Karachi")
    assert file.say.day(file.today).text == "Friday 1 May"
    assert file.activities()[0].local_date == date(2026, 5, 1)


def test_filters_and_daily_totals(athlete):
    file = athlete(
        activity(OCT_1, 5),
        activity(OCT_1, 7, at="18:00", name="Tempo"),
        activity(OCT_2, minutes=30, sport="strength"),
        activity(OCT_3, 9),
        activity("2025-10-23", 11),  # tomorrow
    )

    def metres(**filters):
        return [each.distance_m for each in file.activities(**filters)]

    assert metres() == [9000, None, 7000, 5000]
    assert metres(period=Period(OCT_2, OCT_3)) == [9000, None]
    assert metres(sport="run", latest=2) == [9000, 7000]
    assert metres(kind="workout") == [7000]
    assert file.covered() == Period(OCT_1, OCT_3)
    assert file.daily_volume("run") == {OCT_1: Volume(12_000, 3600, 2), OCT_3: Volume(9000, 2700, 1)}
    assert file.daily_volume(None)[OCT_2] == Volume(0, 1800, 1)


def test_one_athlete_sees_nothing_of_another(athlete):
    run = activity(OCT_1, 5, streams=Streams.of([0, 1], {"power_w": [200, 210]}))
    one, two = athlete(run, name="One"), athlete(name="Two")
    one.set_goal("Autumn 10K", date(2025, 11, 1), 10_000)
    one.set_threshold("ftp_w", 250, OCT_1)
    [stored] = one.activities()
    [record] = one.records(stored.id)
    assert one.streams(record.id)
    seen = [two.activities(), two.covered(), two.daily_volume(None), two.goals(), two.thresholds()]
    assert not any([*seen, two.records(stored.id), two.streams(record.id)])


def test_training_partners_each_keep_the_same_session(athlete):
    one, two = (athlete(activity(OCT_1, 5), name=name) for name in ("One", "Two"))
    assert [each.counted for file in (one, two) for each in file.activities()] == [True, True]


def test_a_threshold_applies_from_its_date(athlete):
    file = athlete()
    file.set_threshold("ftp_w", 260, OCT_3)
    file.set_threshold("ftp_w", 250, OCT_2)
    found = [[each.value for each in file.thresholds_on(day).values()] for day in (OCT_1, OCT_2, OCT_3)]
    assert found == [[], [250], [260]]
    with pytest.raises(InputError, match="between 30 and 700 W"):
        file.set_threshold("ftp_w", 2500, OCT_1)


def test_the_goal_is_the_next_race_or_else_the_latest(athlete):
    file = athlete()
    for name, day in (("Past", OCT_1), ("Later", date(2026, 4, 1)), ("Today", file.today)):
        file.set_goal(name, day, 10_000)
    for name in ("Today", "Later", "Past"):
        assert file.goal().name == name
        file.remove_goal(file.goal())
    assert file.goal() is None


def test_a_goal_set_again_moves_unless_it_has_been_raced(athlete):
    file = athlete()
    for day in (date(2024, 11, 2), date(2025, 11, 1), date(2025, 11, 8)):
        file.set_goal("Autumn 10K", day, 10_000)
    assert [str(goal.race_date) for goal in file.goals()] == ["2024-11-02", "2025-11-08"]


def test_a_marathon_in_three_minutes_ten_is_refused(athlete):
    with pytest.raises(InputError, match="h:mm:ss"):
        athlete().set_goal("Marathon", date(2025, 11, 1), 42_195, 190)


def test_every_change_raises_the_data_version(athlete, db):
    file = athlete()
    for change in (
        lambda: add(file, activity(OCT_1, 5)),
        lambda: file.set_goal("Autumn 10K", OCT_3, 10_000),
        lambda: file.set_threshold("ftp_w", 250, OCT_1),
        lambda: athlete(units="imperial"),
    ):
        before = open_file(db).athlete.data_version
        change()
        assert open_file(db).athlete.data_version > before
