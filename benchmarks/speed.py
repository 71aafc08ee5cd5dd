"""How fast the alignment is, and how its cost grows with the ride."""

from collections.abc import Callable, Mapping
from functools import partial
from time import perf_counter

import numpy as np

from analytics.compliance import Thresholds, align_steps, assess
from analytics.streams import Floats, Streams
from analytics.workouts import Workout
from benchmarks import plain_dtw
from benchmarks.simulated_rides import FTP_W, ends_of, simulate
from benchmarks.tables import judged, print_table
from importers.plans import plan_from_text

HOUR = plan_from_text("9min 55%, 9x(3min 105%, 2min 50%), 6min 50%")
ROUNDS, CALLS = 15, 5
LEAST_SPEEDUP, MOST_GROWTH = 100, 12

Job = Callable[[], object]


def stretched(times: int) -> Workout:
    steps = [step.model_copy(update={"seconds": (step.seconds or 0) * times}) for step in HOUR.steps]
    return Workout(steps=tuple(steps))


def recorded(workout: Workout) -> Streams:
    """Without stops, which would leave the kernel less to do."""
    return simulate(workout, 1000, faults=("coasting",)).streams


def intensities(workout: Workout) -> Floats:
    return recorded(workout).channels["power_w"] / FTP_W


def aligning(ride: Floats, workout: Workout) -> Job:
    levels = np.array([ends_of(step)[0] for step in workout.steps])
    return partial(align_steps, ride, levels, levels, np.array([step.seconds for step in workout.steps]))


def assessing(workout: Workout) -> Job:
    return partial(assess, workout, recorded(workout), "ride", Thresholds(FTP_W))


def best_times(jobs: Mapping[str, Job]) -> dict[str, float]:
    """The jobs take turns, so that a busy moment on the machine falls on all alike."""
    best = dict.fromkeys(jobs, np.inf)
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            for _ in range(CALLS if name.startswith("align_steps") else 1):
                began = perf_counter()
                job()
                best[name] = min(best[name], perf_counter() - began)
    return best


def report() -> bool:
    ride = intensities(HOUR)
    times = best_times(
        {
            "align_steps, 1 h": aligning(ride, HOUR),
            "warping_path_fast, 1 h": partial(plain_dtw.path, ride, plain_dtw.target_of(HOUR)),
            "align_steps, 10 h, plan stretched tenfold": aligning(intensities(stretched(10)), stretched(10)),
            "align_steps, 10 h, the same plan": aligning(np.tile(ride, 10), HOUR),
            "assess, 1 h": assessing(HOUR),
            "assess, 24 h": assessing(stretched(24)),
        }
    )
    hour, plain, *tenfold, _, _ = times.values()
    print_table(
        f"Speed on {len(HOUR.steps)} steps, best of {ROUNDS} interleaved rounds",
        ["Call", "Time", "Against the first"],
        [[name, f"{each * 1000:.2f} ms", f"{each / hour:.1f}×"] for name, each in times.items()],
    )
    fast = judged(f"{LEAST_SPEEDUP} times as fast as plain DTW", plain >= LEAST_SPEEDUP * hour)
    linear = judged(f"at most {MOST_GROWTH} times the cost for 10 h", max(tenfold) <= MOST_GROWTH * hour)
    return fast and linear
