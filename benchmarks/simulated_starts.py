"""How many step starts are found in simulated rides."""

from collections.abc import Callable, Sequence
from statistics import fmean

from analytics.compliance import Thresholds, assess
from analytics.compliance.signals import Signals
from analytics.streams import Streams
from analytics.workouts import Workout
from benchmarks import plain_dtw
from benchmarks.simulated_rides import FTP_W, SHAPES, plan, simulate
from benchmarks.starts import WITHIN_S, is_hit, visible_steps
from benchmarks.tables import judged, print_table, share

# Tune on seeds 0 to 99, never on these.
SEEDS = range(1000, 1200)
PLAIN_SEEDS = SEEDS[:20]
LEAST_SHARE, LEAST_SHAPES = 0.95, 4

Finder = Callable[[Workout, Streams], Sequence[int | None]]


def by_assess(workout: Workout, streams: Streams) -> list[int | None]:
    return [each.start_s for each in assess(workout, streams, "ride", Thresholds(FTP_W)).segments]


def by_plain_dtw(workout: Workout, streams: Streams) -> list[int]:
    return plain_dtw.starts(workout, Signals.of(streams).by_metric["power"] / FTP_W)


def hits(shape: str, find: Finder, seeds: range) -> list[bool]:
    """One for each visible start of a step that was ridden."""
    workout = plan(shape)
    visible = visible_steps(workout, FTP_W)
    results: list[bool] = []
    for seed in seeds:
        ride = simulate(workout, seed)
        found = find(workout, ride.streams)
        results += [is_hit(found[index], ride.starts[index]) for index in visible if index in ride.starts]
    return results


def report() -> bool:
    ours = {shape: hits(shape, by_assess, SEEDS) for shape in SHAPES}
    print_table(
        f"Simulated rides from seed {SEEDS[0]}: visible starts on the right step within {WITHIN_S} s",
        ["Plan", f"assess, {len(SEEDS)} rides", f"assess, first {len(PLAIN_SEEDS)}", "Plain DTW, the same"],
        [
            [
                shape,
                share(all_seeds),
                *(share(hits(shape, f, PLAIN_SEEDS)) for f in (by_assess, by_plain_dtw)),
            ]
            for shape, all_seeds in ours.items()
        ],
    )
    reached = sum(fmean(each) >= LEAST_SHARE for each in ours.values())
    return judged(f"{LEAST_SHAPES} shapes at {LEAST_SHARE:.0%}; {reached} reach it", reached >= LEAST_SHAPES)
