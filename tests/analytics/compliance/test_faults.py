"""Workouts that were done, but not as written. The plan is 10 minutes, then three times 10 on and 5 off."""

import numpy as np
import pytest

from analytics.compliance import Thresholds, assess
from analytics.streams import Streams
from importers.plans import plan_from_text
from tests.support import watts

PLAN = "10min 55%, 3x(10min 88%, 5min 50%)"
STARTS = [0, 600, 1200, 1500, 2100, 2400, 3000]


def report(*blocks, plan=PLAN):
    power = watts(*blocks)
    noisy = np.where(power > 0, power + np.random.default_rng(1).normal(0, 8, len(power)), power)
    kept = np.flatnonzero(~np.isnan(power))
    return assess(plan_from_text(plan), Streams.of(kept, {"power_w": noisy[kept]}), "ride", Thresholds(250))


def starts(found):
    return [each.start_s for each in found.segments]


@pytest.mark.parametrize(("rep", "recovery"), [(205, 170), (210, 170), (220, 180)])
def test_recoveries_far_too_hard_are_still_found(rep, recovery):
    found = report((10, 138), *[(10, rep), (5, recovery)] * 3)
    assert starts(found) == pytest.approx(STARTS, abs=10)
    assert (found.verdict, {each.effort for each in found.segments[2::2]}) == ("followed", {"too_hard"})


def test_reps_far_too_hard_are_still_this_workout():
    found = report((10, 138), *[(10, 300), (5, 125)] * 3)
    assert (found.verdict, {each.effort for each in found.segments[1::2]}) == ("followed", {"too_hard"})


@pytest.mark.parametrize("recovery", ["5min 50%", "5min easy"])
@pytest.mark.parametrize("home", [110, 125, 138])
def test_open_ends_take_the_easy_riding_and_no_more(recovery, home):
    plan = f"warm up, 3x(10min 88%, {recovery}), cool down"
    found = report((10, 138), *[(10, 220), (5, 125)] * 3, (10, home), plan=plan)
    assert starts(found)[1:] == pytest.approx([*STARTS[1:], 3300], abs=10)
    assert found.grade == "A"


def test_a_rep_in_five_pieces_is_not_a_perfect_rep():
    chopped = [(2, 220), (4, 0)] * 4 + [(2, 220)]
    first, _, second = report((10, 138), *chopped, (5, 125), *[(10, 220), (5, 125)] * 2).segments[1:4]
    assert (first.stops, first.compliance_pct, second.compliance_pct) == (
        4,
        pytest.approx(60, abs=1),
        pytest.approx(100, abs=1),
    )


def test_standing_through_a_recovery_scores_the_same_paused_or_not():
    zeros, paused = (
        report((10, 138), (10, 220), (5, still), *[(10, 220), (5, 125)] * 2) for still in (0, np.nan)
    )
    assert zeros.segments[2].compliance_pct == paused.segments[2].compliance_pct == 0


def test_one_rep_fewer_and_a_cool_down_is_not_abandoning():
    found = report(
        (10, 138), *[(3, 288), (3, 125)] * 3, (10, 125), plan="10min 55%, 4x(3min 115%, 3min 50%), 10min 50%"
    )
    assert (found.verdict, found.segments[7].status) == ("followed", "skipped")
