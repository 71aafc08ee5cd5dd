"""One pass of the kernel over a plan's aims. Spans here are in seconds of moving."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from analytics.compliance.alignment import MOST_CELLS, Ride, Spans, align_moving
from analytics.compliance.targets import Aim
from analytics.streams import Floats
from analytics.workouts import StepKind

RAMP_PIECE = 0.06
MOST_PIECES = 8

# By how much the targets of each kind of step are multiplied to look for them.
Scale = Mapping[StepKind, float]


def fit(
    ride: Ride, aims: Sequence[Aim], bands: Floats, wanted: NDArray[np.bool_] | None = None
) -> tuple[Spans, int]:
    """The spans of the wanted steps, by default all, and their cost. A ramp is aligned as a staircase."""
    owners, pieces = [], []
    most = min(MOST_CELLS // max(len(aims) * len(ride.at), 1), MOST_PIECES)
    for index, aim in enumerate(aims):
        for piece in _pieces(aim, bands[index], most) if wanted is None or wanted[index] else ():
            owners.append(index)
            pieces.append(piece)
    found, cost = align_moving(ride.moving, *np.array(pieces).reshape(-1, 3).T)
    spans = np.full((len(aims), 2), -1)
    for owner, (start, end) in zip(owners, found, strict=True):
        if start >= 0:
            spans[owner] = start if spans[owner, 0] < 0 else spans[owner, 0], end
    return spans, cost


def _pieces(aim: Aim, band: Floats, most: int) -> list[tuple[float, float, float]]:
    (low, high), seconds = band, aim.planned_s or 0
    if not aim.ramp:
        return [(low, high, seconds)]
    count = max(int(min((high - low) / RAMP_PIECE, seconds / 30, most)), 1)
    edges = np.linspace(low, high, count + 1)
    rising = [(edges[n], edges[n + 1], seconds / count) for n in range(count)]
    return rising if aim.ramp == "up" else rising[::-1]


def bands_of(aims: Sequence[Aim], scale: Scale) -> Floats:
    """A band that is only a guess by kind is wide already, and stays as it is."""
    factors = [scale.get(aim.kind, 1) if aim.guided else 1 for aim in aims]
    return np.array([[end * factor for end in aim.band] for aim, factor in zip(aims, factors, strict=True)])


def levels_of(ride: Ride, spans: Spans) -> Floats:
    return np.array([np.median(ride.moving[start:end]) if start >= 0 else np.nan for start, end in spans])
