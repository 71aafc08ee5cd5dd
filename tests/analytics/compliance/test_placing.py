"""Where the steps are found in rides with one fault each."""

import numpy as np
import pytest

from tests.analytics.compliance.rides import (
    COOL_DOWN,
    GAP,
    PERFECT,
    REP,
    REST,
    STARTS,
    WARM_UP,
    ridden,
    run,
    starts,
    statuses,
    work,
)

stops = pytest.mark.parametrize("stop", [0, GAP])


def test_a_perfect_ride_is_placed_to_the_second():
    report = ridden(PERFECT)
    assert starts(report) == STARTS
    assert [each.end_s for each in report.segments] == [*STARTS[1:], 2340]
    assert (report.aligned_by, report.extra_s) == ("dtw", 0)


@pytest.mark.parametrize(("watts", "extra_s"), [(90, 900), (120, 900), (150, 900), (0, 0), (GAP, 0)])
def test_a_late_start(watts, extra_s):
    report = ridden([(900, watts), *PERFECT])
    assert starts(report) == [900 + start for start in STARTS]
    assert (report.overall_pct, report.extra_s) == (100, extra_s)


@stops
def test_a_long_stop_inside_a_rep(stop):
    report = ridden([*PERFECT[:3], (100, 220), (1200, stop), (140, 220), *PERFECT[4:]])
    assert starts(report) == STARTS[:4] + [1200 + start for start in STARTS[4:]]
    assert (report.segments[3].done_s, report.segments[3].actual, report.overall_pct) == (240, 220, 100)


@stops
def test_a_long_stop_inside_a_recovery(stop):
    report = ridden([*PERFECT[:4], (60, 100), (1200, stop), (60, 100), *PERFECT[5:]])
    assert starts(report) == STARTS[:5] + [1200 + start for start in STARTS[5:]]
    assert report.overall_pct == 100


@stops
@pytest.mark.parametrize("step", range(1, 10))
def test_a_long_stop_between_steps_belongs_to_neither(stop, step):
    report = ridden([*PERFECT[:step], (1200, stop), *PERFECT[step:]])
    assert starts(report) == STARTS[:step] + [1200 + start for start in STARTS[step:]]
    assert report.overall_pct == 100


def test_coasting_does_not_split_a_rep():
    report = ridden([WARM_UP, *[(100, 220), (12, 0), (128, 220), REST] * 4, COOL_DOWN])
    assert starts(report) == STARTS
    assert statuses(report) == "d" * 10
    assert [each.actual for each in work(report)] == [220 * 228 / 240] * 4


@stops
@pytest.mark.parametrize("longer_s", [0, 200])
def test_hard_strokes_after_a_stop_leave_the_stop_to_the_recovery(stop, longer_s):
    report = ridden([*PERFECT[:4], (90 + longer_s, stop), (2, 200), (28, 100), *PERFECT[5:]])
    assert starts(report) == STARTS[:5] + [longer_s + start for start in STARTS[5:]]
    assert statuses(report) == "d" * 10


@pytest.mark.parametrize("every", [2, 5, 10, 30])
def test_sparse_recording(every):
    report = ridden(PERFECT, every=every)
    assert starts(report) == pytest.approx(STARTS, abs=every / 2)
    assert statuses(report) == "d" * 10


def test_reps_long_and_short():
    report = ridden(
        [WARM_UP, (330, 220), REST, (150, 220), REST, REP, (200, 100), (200, 220), REST, COOL_DOWN]
    )
    assert starts(report) == [0, 600, 930, 1050, 1200, 1320, 1560, 1760, 1960, 2080]
    assert statuses(report) == "dddpdddddd"


@pytest.mark.parametrize("watts", [170, 190, 260])
def test_reps_off_target_are_still_found(watts):
    report = ridden([WARM_UP, *[(240, watts), REST] * 4, COOL_DOWN])
    assert starts(report) == STARTS
    assert report.verdict == "followed"


@pytest.mark.parametrize("done", [1, 2, 3])
@pytest.mark.parametrize("cool_down_s", [300, 1500])
def test_skipped_reps_are_the_last_ones(done, cool_down_s):
    report = ridden([WARM_UP, *[REP, REST] * done, (cool_down_s, 120)])
    assert statuses(report) == "d" + "dd" * done + "ss" * (4 - done) + "d"
    assert starts(report)[-1] == 600 + 360 * done
    assert report.work_pct == 25 * done


def test_a_rep_left_out_in_the_middle_counts_as_the_last():
    report = ridden([WARM_UP, REP, (480, 100), REP, REST, REP, REST, COOL_DOWN])
    assert [each.start_s for each in work(report)] == [600, 1320, 1680, None]


def test_each_set_loses_its_own_last_reps():
    plan = "10min 60%, 4x(1min 120%, 1min 50%), 8min 60%, 4x(1min 120%, 1min 50%), 5min 60%"
    once = [(60, 240), (60, 100)]
    report = ridden([WARM_UP, *once * 3, (480, 120), *once * 2, COOL_DOWN], plan)
    assert [each.start_s for each in work(report)] == [600, 720, 840, None, 1440, 1560, None, None]


def test_a_missing_step_of_a_pyramid_is_the_one_that_is_missing():
    plan = "10min 60%, 1min 130%, 2min 50%, 3min 110%, 2min 50%, 6min 95%, 5min 60%"
    report = ridden([WARM_UP, (60, 260), REST, (360, 190), COOL_DOWN], plan)
    assert [each.start_s for each in work(report)] == [600, None, 780]


@pytest.mark.parametrize("watts", [120, 150])
def test_extra_riding_after_the_plan(watts):
    report = ridden([*PERFECT, (3600, watts)])
    assert starts(report) == STARTS
    assert (report.overall_pct, report.extra_s) == (100, 3600)


def test_extra_riding_between_reps():
    report = ridden([*PERFECT[:5], (900, 140), *PERFECT[5:]])
    assert [each.start_s for each in work(report)] == [600, 960, 2220, 2580]
    assert (report.work_pct, report.extra_s) == (100, 900)


def test_an_extra_rep_is_the_last_one():
    report = ridden([WARM_UP, *[REP, REST] * 5, COOL_DOWN])
    assert [each.start_s for each in work(report)] == [600, 960, 1320, 1680]
    assert (report.verdict, report.overall_pct, report.extra_s) == ("followed", 100, 360)


@pytest.mark.parametrize(
    ("steps", "once"),
    [
        ("20min 80%, 8min 62%", [(1200, 160), (480, 124)]),
        ("30s 125%, 30s 50%", [(30, 250), (30, 100)]),
        ("15s 170%, 4min 60%", [(15, 340), (240, 120)]),
    ],
)
@pytest.mark.parametrize("spare", [1, 3])
def test_extra_reps_of_any_shape_are_extra_riding(steps, once, spare):
    report = ridden([(600, 100), *once * (3 + spare), (300, 90)], f"10min 50%, 3x({steps}), 5min 45%")
    round_s = once[0][0] + once[1][0]
    assert [each.start_s for each in work(report)] == [600, 600 + round_s, 600 + 2 * round_s]
    assert (report.verdict, report.overall_pct, report.extra_s) == ("followed", 100, spare * round_s)


def test_extra_reps_do_not_hide_in_a_warm_up_of_several_steps():
    plan = "10min 70%, 2min 50%, 4x(4min 110%, 2min 50%), 5min 60%"
    report = ridden([(600, 140), REST, *[REP, REST] * 6, COOL_DOWN], plan)
    assert [each.start_s for each in work(report)] == [720, 1080, 1440, 1800]


def test_abandoned_in_a_rep():
    report = ridden([WARM_UP, REP, REST, (100, 220)])
    assert statuses(report) == "dddpssssss"
    assert (report.verdict, report.segments[3].done_s) == ("abandoned", 100)


def test_abandoned_in_a_rep_and_ridden_home():
    report = ridden([WARM_UP, REP, REST, (100, 220), (1200, 110)])
    assert [each.status for each in work(report)] == ["done", "partial", "skipped", "skipped"]
    assert report.verdict == "abandoned"


def test_abandoned_in_the_warm_up():
    report = ridden([(200, 120)])
    assert (statuses(report), report.verdict) == ("p" + "s" * 9, "abandoned")


@stops
@pytest.mark.parametrize("rest", ["90s rest", "90s recovery 7:00/km"])
def test_standing_recoveries_in_a_run(stop, rest):
    plan = f"wu 10min 6:00/km, 4x(400m @ 4:00/km, {rest}), cd 5min 6:00/km"
    report = run([(600, 1000 / 360), *[(96, 1000 / 240), (90, stop)] * 4, (300, 1000 / 360)], plan)
    assert starts(report) == [0, 600, 696, 786, 882, 972, 1068, 1158, 1254, 1344]
    assert statuses(report) == "d" * 10
    assert report.work_pct == 100


@stops
def test_standing_recoveries_between_reps_of_uneven_length(stop):
    plan = "wu 10min 6:00/km, 3x(3min 4:10/km, 2min rest), cd 5min 6:00/km"
    reps = [(160, 4), (120, stop), (200, 4), (120, stop), (170, 4), (120, stop)]
    report = run([(600, 1000 / 360), *reps, (300, 1000 / 360)], plan)
    assert starts(report) == [0, 600, 760, 880, 1080, 1200, 1370, 1490]


def test_open_steps_take_what_time_they_took():
    plan = "warm up, 2x(4min 110%, open 50%), cool down"
    report = ridden([(1000, 130), REP, (45, 100), REP, (400, 100), (700, 130)], plan)
    assert starts(report) == [0, 1000, 1240, 1285, 1525, 1925]
    assert (statuses(report), report.overall_pct, report.extra_s) == ("dddddd", 100, 0)
    assert report.segments[0].planned_s is report.segments[0].compliance_pct is None


def test_ramps():
    up, down = ([(1, watts) for watts in np.linspace(*ends, 600)] for ends in ((100, 160), (140, 80)))
    report = ridden([*up, REP, *down], "10min ramp 50-80%, 4min 110%, 10min ramp 70-40%")
    assert (starts(report), report.overall_pct) == ([0, 600, 840], 100)
    assert [each.ramp for each in report.segments] == ["up", None, "down"]


def test_steps_of_one_level_are_parted_by_their_lengths():
    report = ridden([(1200, 160)], "5min 80%, 10min 80%, 5min 80%")
    assert starts(report) == [0, 300, 900]


@pytest.mark.parametrize("watts", [120, 150])
def test_a_warm_up_at_the_level_of_the_work_is_still_there(watts):
    report = ridden([(4200, watts)], "wu 5min 50%, 60min 70%, cd 5min 50%")
    assert starts(report) == [0, 300, 3900]
