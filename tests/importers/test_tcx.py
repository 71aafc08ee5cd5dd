import pytest

from tests.importers.files import START, tcx, tcx_lap


def test_totals_are_the_sums_of_the_laps(only):
    run = only(tcx(tcx_lap(0, 300, 1000, hr=130), tcx_lap(320, 900, 3000, hr=150)))
    assert (run.sport, run.start_utc, run.moving_s, run.distance_m) == ("run", START, 1200, 4000)
    assert run.avg_hr == 145  # a quarter of the time at 130, and the rest at 150


def test_laps_with_zero_totals_give_way_to_the_track(only):
    run = only(tcx(tcx_lap(0, 0, 0, points=[(0, 0), (10, 30), (20, 60)])))
    assert (run.moving_s, run.distance_m) == (20, 60)


def test_spaces_before_the_declaration_are_ignored(only):
    assert only("          " + tcx(tcx_lap(0, 300, 3000), sport="Biking")).sport == "ride"


@pytest.mark.parametrize(("trigger", "kind"), [("Manual", "workout"), ("Distance", "easy")])
def test_fast_laps_make_a_workout_unless_the_watch_took_them(only, trigger, kind):
    laps = [tcx_lap(100 * n, 100, 450 if n % 2 else 250, trigger=trigger) for n in range(7)]
    assert only(tcx(*laps)).kind == kind


def test_a_course_is_not_an_activity(refusal):
    assert "a course or a workout" in refusal("<TrainingCenterDatabase><Courses/></TrainingCenterDatabase>")
