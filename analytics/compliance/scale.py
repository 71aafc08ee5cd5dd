"""A stale threshold shifts every step alike, and a bad day all the work. This finds by how much."""

from collections.abc import Sequence
from typing import get_args

from analytics.compliance.alignment import Ride
from analytics.compliance.fitting import Scale, bands_of, fit
from analytics.compliance.targets import Aim
from analytics.workouts import StepKind

FACTORS = (1.0, 0.95, 0.9, 0.85, 0.8, 0.7, 1.05, 1.1, 1.2)
# Riding the recoveries too hard is the commonest fault of all, whatever the rest does.
HARD_RECOVERIES = (1.2, 1.35, 1.5)
LEAST_GAIN = 60  # for each planned second of recovery
# Each departure from 1 has to earn its place.
DEPARTURE_COST = 30
MOST_EXTRA = 2


def best_scale(ride: Ride, aims: Sequence[Aim]) -> Scale:
    ride = _around_the_work(ride, aims)

    def cost(scale: Scale) -> float:
        departure = DEPARTURE_COST * abs(1 - scale["work"]) * len(ride.at)
        return fit(ride, aims, bands_of(aims, scale))[1] + departure

    alike: Scale = min((dict.fromkeys(get_args(StepKind), factor) for factor in FACTORS), key=cost)
    work_alone: Scale = {"work": alike["work"]}
    best = alike if alike["work"] == 1 else min(alike, work_alone, key=cost)
    resting_s = sum(aim.planned_s or 0 for aim in aims if aim.kind == "recovery" and aim.guided)
    harder = (
        min(({**best, "recovery": factor} for factor in HARD_RECOVERIES), key=cost) if resting_s else best
    )
    return harder if cost(harder) + LEAST_GAIN * resting_s < cost(best) else best


def _around_the_work(ride: Ride, aims: Sequence[Aim]) -> Ride:
    """In a ride far longer than its plan, the extra riding would bend the scale to fit itself."""
    lengths = [round(aim.planned_s or 0) for aim in aims]
    if not all(lengths) or len(ride.at) <= MOST_EXTRA * sum(lengths):
        return ride
    spans, _ = fit(ride, aims, bands_of(aims, {}))
    work = [index for index, aim in enumerate(aims) if aim.kind == "work" and spans[index, 0] >= 0]
    if not work:
        return ride
    start = max(spans[work[0], 0] - sum(lengths[: work[0]]), 0)
    end = spans[work[-1], 1] + sum(lengths[work[-1] + 1 :])
    return Ride(ride.moving[start:end], ride.at[start:end])
