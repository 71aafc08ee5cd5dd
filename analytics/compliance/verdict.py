"""Whether the ride followed its plan, gave up on it, or was plainly something else."""

from collections.abc import Sequence

import numpy as np

from analytics.compliance.alignment import Ride
from analytics.compliance.report import Segment, Verdict
from analytics.compliance.signals import rolling_mean
from analytics.compliance.targets import EASY, HARD, Aim, Course

# Loose on purpose: a bad day is still this workout.
LIKE_LENGTH = (0.65, 1.5)
LIKE_LEVEL = 0.28
# Hard efforts of just the planned length are this workout even at a badly stale threshold.
ON_TIME, LEVEL_IF_ON_TIME = 0.05, 0.6
LIKE_SWING = 0.22
UNLIKE_SHARE = 0.6
MOSTLY_DONE = 0.6
ABANDONED_SHARE, SHARE_IF_COOLED_DOWN = 0.25, 0.35
SMOOTHING_S = 15


def verdict(segments: Sequence[Segment], course: Course, ride: Ride, *, by_laps: bool) -> Verdict:
    work = [each for each in segments if each.kind == "work"] or list(segments)
    loads = np.array([course.aims[each.index].load(each.done_s) for each in work])
    loads /= loads.sum()
    begun = [each for each in work if each.was_begun]
    done = loads[[each.status == "done" and each.effort in (None, "on_target") for each in work]].sum()
    if not by_laps and done < MOSTLY_DONE and _is_another_ride(segments, work, course, ride):
        return "different"
    if not begun:
        return "abandoned"
    last = work.index(begun[-1])
    undone = loads[last + 1 :].sum() + loads[last] * max(1 - begun[-1].share_done, 0)
    cooled_down = segments[-1].kind == "cooldown" and segments[-1].status == "done"
    return "abandoned" if undone >= (SHARE_IF_COOLED_DOWN if cooled_down else ABANDONED_SHARE) else "followed"


def _is_another_ride(
    segments: Sequence[Segment], work: Sequence[Segment], course: Course, ride: Ride
) -> bool:
    """Too much of its work is unlike the plan's; or it has none, though it went on past the warm-up."""
    begun = [each for each in work if each.was_begun]
    if not begun:
        warm_up_s = sum(aim.planned_s or 900 for aim in course.aims[: work[0].index])
        return len(ride.at) > 1.5 * warm_up_s + 300
    like_s = sum(e.done_s for e in begun if _is_like(e, course.aims[e.index], ride, cut=e is begun[-1]))
    unlike_s = sum(each.done_s for each in begun) - like_s
    meant_easy = ride.moving.copy()
    for each in segments:
        if course.aims[each.index].band[1] > EASY[course.metric]:
            meant_easy[_moving(each, ride)] = 0
    unplanned_s = (rolling_mean(meant_easy, SMOOTHING_S) >= HARD[course.metric]).sum()
    return bool(unlike_s + unplanned_s > UNLIKE_SHARE * like_s)


def _moving(segment: Segment, ride: Ride) -> slice:
    return slice(*np.searchsorted(ride.at, (segment.start_s or 0, segment.end_s or 0)))


def _is_like(segment: Segment, aim: Aim, ride: Ride, *, cut: bool) -> bool:
    """The last effort may have been cut short."""
    values = ride.moving[_moving(segment, ride)]
    if not len(values):
        return False
    level, smooth = values.mean(), rolling_mean(values, SMOOTHING_S)
    leeway = LEVEL_IF_ON_TIME if abs(segment.share_done - 1) <= ON_TIME and aim.is_hard else LIKE_LEVEL
    near = (1 - LIKE_LEVEL) * aim.band[0] <= level <= (1 + leeway) * aim.band[1]
    steady = aim.ramp or np.abs(smooth - level).mean() <= LIKE_SWING * max(level, 1)
    return bool(
        near
        and steady
        and (cut or segment.share_done >= LIKE_LENGTH[0])
        and segment.share_done <= LIKE_LENGTH[1]
    )
