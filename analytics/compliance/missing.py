"""Steps that the alignment had to put somewhere, though they never happened."""

from collections.abc import Sequence

import numpy as np

from analytics.compliance.alignment import Ride, Spans
from analytics.compliance.fitting import levels_of
from analytics.compliance.sets import sets_of
from analytics.compliance.targets import Aim

# A rep is there if it rises above the riding around it by this share of what the plan asks.
LEAST_RISE = 0.3
LEAST_CONTRAST = 0.1
AROUND_S = 90
SLIVER_S = 4


def missing_steps(ride: Ride, aims: Sequence[Aim], spans: Spans) -> list[int]:
    """Steps to give up on, counted from the end of their set."""
    levels = levels_of(ride, spans)
    phantom = np.array([_is_phantom(ride, aims, spans[n], levels[n], n) for n in range(len(aims))])
    lengths, planned = spans[:, 1] - spans[:, 0], np.array([aim.planned_s or 0 for aim in aims])
    phantom |= (lengths > 0) & (lengths < np.minimum(SLIVER_S, planned / 4))
    ridden = ~phantom & ~np.isnan(levels) & [aim.kind == "work" for aim in aims]
    for rounds in sets_of(aims):
        done = sum(ridden[steps].any() for steps in rounds)
        beyond = [step for steps in rounds[done:] for step in steps]
        if (spans[beyond, 0] >= 0).any():
            return beyond
    return np.flatnonzero(phantom).tolist()


def _is_phantom(ride: Ride, aims: Sequence[Aim], span: Spans, level: float, index: int) -> bool:
    """A rep under its target that is no harder than the riding around it."""
    aim = aims[index]
    beside = {side: aims[index + side] for side in (-1, 1) if 0 <= index + side < len(aims)}
    if not (_is_rep(aim, list(beside.values())) and level < aim.band[0] - LEAST_CONTRAST / 2):
        return False
    start, end = ride.at[span[0]], ride.at[span[1] - 1] + 1
    rises = []
    for side, other in beside.items():
        width = round(min(other.planned_s or AROUND_S, AROUND_S))
        around = ride.between(start - width, start) if side < 0 else ride.between(end, end + width)
        if (contrast := aim.level - other.level) >= LEAST_CONTRAST and len(around):
            rises.append(float(level - np.median(around)) / contrast)
    return bool(rises) and max(rises) < LEAST_RISE


def _is_rep(aim: Aim, beside: Sequence[Aim]) -> bool:
    """Neither an effort between efforts nor the body of an endurance ride has to stand out."""
    kinds = {other.kind for other in beside}
    return aim.kind == "work" and aim.guided and kinds != {"work"} and (aim.is_hard or "recovery" in kinds)
