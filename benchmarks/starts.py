"""Which step starts can be seen in a ride, and whether one was found."""

from itertools import pairwise

from analytics.workouts import Step, Workout
from benchmarks.simulated_rides import ends_of

VISIBLE = 0.15
WITHIN_S = 10


def visible_steps(workout: Workout, ftp_w: float) -> list[int]:
    """Those whose target begins at least 15% of threshold from where the one before ended."""

    def ends(step: Step) -> list[float]:
        unit = ftp_w if step.target and step.target.scale == "absolute" else 1
        return [end / unit for end in ends_of(step)]

    return [
        index
        for index, (before, step) in enumerate(pairwise(workout.steps), 1)
        if before.target and step.target and round(abs(ends(step)[0] - ends(before)[1]), 6) >= VISIBLE
    ]


def is_hit(found_s: float | None, true_s: float) -> bool:
    return found_s is not None and abs(found_s - true_s) <= WITHIN_S
