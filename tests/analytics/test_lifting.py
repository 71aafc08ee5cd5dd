from datetime import date, timedelta

import pytest

from analytics import lifting
from analytics.lift_names import match_exercise
from analytics.lifting import Lift, history_of
from analytics.next_load import next_load

START = date(2025, 1, 6)
LB = 0.45359237


def weekly(*sessions, name="Bench Press"):
    """A session a week, each written as "80x5 80x5"."""
    pairs = [(week, each.split("x")) for week, text in enumerate(sessions) for each in text.split()]
    return history_of(
        name, [Lift(START + timedelta(weeks=week), int(n), float(kg)) for week, (kg, n) in pairs]
    )


def following(history, days=3, units="metric"):
    found = next_load(history, history.sessions[-1].day + timedelta(days), units)
    return round(found.load_kg, 2), found.reps, found.reason


@pytest.mark.parametrize(("reps", "kg"), [(1, 100), (5, 116.67), (10, 133.33), (11, None), (0, None)])
def test_epley(reps, kg):
    assert lifting.one_rep_max(Lift(START, reps, 100)) == pytest.approx(kg, abs=0.005)


def test_warm_ups_lead_up_to_the_work_and_back_off_sets_are_work():
    [session] = weekly("20x10 60x5 90x5 100x5 60x10").sessions
    assert [each.warmup for each in session.sets] == [True, True, False, False, False]


def test_marks_are_believed():
    sets = [Lift(START, 5, 95, warmup=True), Lift(START, 5, 60), Lift(START, 5, 100)]
    assert [each.load_kg for each in history_of("Squat", sets).sessions[0].working] == [60, 100]


def test_a_light_set_gives_no_estimate_for_a_day_of_high_reps():
    assert lifting.best_estimate(weekly("70x15 70x15 40x8")) is None


def test_less_assistance_is_progress():
    history = weekly("40x8", "35x8", "30x8 30x8", name="Pull Up (Assisted)")
    assert (lifting.trend(history).direction, lifting.best_estimate(history)) == ("up", None)
    assert lifting.heaviest(history).load_kg == -30
    assert lifting.volume_kg(history.sessions[-1].sets) == 0
    assert following(history) == (-25, 8, "held")
    assert following(weekly("0x8", "0x9 0x9", name="Pull Up")) == (0, 10, "add_rep")


@pytest.mark.parametrize("slip", ["850x5 850x5", "8.5x5 8.5x5", "85x5 185x5"])
def test_a_mistyped_weight_is_left_out(slip):
    history = weekly("80x5", "82.5x5", "85x5", slip)
    assert history.doubtful
    assert lifting.heaviest(history).load_kg == 85
    assert following(history)[0] == 87.5


def test_a_beginners_fast_rise_and_a_heavy_single_are_believed():
    assert weekly("20x5", "40x5", "50x5", "60x5", "70x12", "100x1").doubtful == []


@pytest.mark.parametrize(
    ("sessions", "reached"),
    [(["80x5"] * 5, True), (["80x5"] * 4 + ["80x6"], False), (["80x5"] * 3, None), (["40x15"] * 6, True)],
)
def test_plateaus(sessions, reached):
    found = lifting.plateau(weekly(*sessions))
    assert (found and found.reached) == reached


@pytest.mark.parametrize(
    ("sessions", "days", "wanted"),
    [
        (["77.5x5", "80x5 80x5"], 3, (82.5, 5, "held")),
        (["70x5", "75x5", "80x5 80x5"], 3, (85, 5, "held")),
        (["77.5x5", "80x5 80x4"], 3, (80, 5, "fell_away")),
        (["80x5 80x5", "100x1"], 3, (82.5, 5, "held")),
        (["100x5 100x4"] * 5, 3, (90, 5, "stalled")),
        (["10x8 10x8"], 3, (10, 9, "big_step")),
        (["100x5 100x5"], 20, (100, 5, "pause")),
        (["100x5 100x5"], 40, (90, 5, "break")),
        (["100x5 100x5"], 900, (60, 5, "break")),
    ],
)
def test_the_next_load(sessions, days, wanted):
    assert following(weekly(*sessions), days) == wanted


def test_pounds_go_up_in_pounds():
    assert following(weekly(f"{185 * LB}x5"), units="imperial")[0] == round(190 * LB, 2)


LOG = {
    "Incline Bench Press (Barbell)": 90,
    "Bench Press (Barbell)": 40,
    "Bench Press (Dumbbell)": 20,
    "Bench Dip": 99,
    "Bicep Curl (Dumbbell)": 50,
    "Bicep Curl (Barbell)": 5,
    "Romanian Deadlift": 9,
    "Shoulder Press": 9,
    "Pull Up": 9,
}


@pytest.mark.parametrize(
    ("asked", "name", "clear"),
    [
        ("bench", "Bench Press (Barbell)", True),
        ("db bench", "Bench Press (Dumbbell)", True),
        ("pull-ups", "Pull Up", True),
        ("OHP", "Shoulder Press", True),
        ("RDLs", "Romanian Deadlift", True),
        ("deadlift", "Romanian Deadlift", False),
        ("curls", "Bicep Curl (Barbell)", False),
    ],
)
def test_names(asked, name, clear):
    match = match_exercise(asked, LOG)
    assert (match.name, match.clear) == (name, clear)


@pytest.mark.parametrize("asked", ["squat", "decline bench", "?"])
def test_an_unknown_name_matches_nothing(asked):
    assert match_exercise(asked, LOG) is None
