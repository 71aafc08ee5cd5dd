"""The baseline: every second of the ride warped against every second of the plan."""

import numpy as np
from dtaidistance import dtw  # type: ignore[import-untyped]

from analytics.streams import Floats
from analytics.workouts import Workout
from benchmarks.simulated_rides import ends_of


def target_of(workout: Workout) -> Floats:
    return np.concatenate([np.linspace(*ends_of(step), round(step.seconds or 0)) for step in workout.steps])


def path(ride: Floats, target: Floats) -> list[tuple[int, int]]:
    return list(dtw.warping_path_fast(ride, target))


def starts(workout: Workout, ride: Floats) -> list[int]:
    """The first second of the ride that is matched to each step. A gap is read as zeros."""
    in_ride, in_plan = np.array(path(np.nan_to_num(ride), target_of(workout))).T
    planned = np.cumsum([0, *(round(step.seconds or 0) for step in workout.steps[:-1])])
    return [int(second) for second in in_ride[np.searchsorted(in_plan, planned)]]
