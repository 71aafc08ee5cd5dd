"""The way into the kernel: checks its input, and takes stops out of the ride first."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics.errors import InputError
from analytics.streams import Floats
from analytics.workouts import LONGEST_S

Spans = NDArray[np.int64]

STANDSTILL, HIGHEST = 0.05, 5
# Less than this at a standstill is coasting, and part of the ride.
SHORTEST_STOP_S = 20
# What a second too few, too many or skipped costs in a step of the usual length, against the cost of a
# second's miss: 50 is as bad as riding 5% of threshold outside the range.
SHORT, LONG, SKIP = 40, 25, 25
USUAL_STEP_S = 120
WEIGHTS = (0.2, 1.5)
# Keeps the table under 400 MB, and its costs within 32 bits.
MOST_CELLS = 100_000_000
LONGEST_PLAN_S = 10 * LONGEST_S


def align_steps(values: ArrayLike, low: ArrayLike, high: ArrayLike, seconds: ArrayLike) -> Spans:
    """Finds where each step of a plan lies in a ride.

    `values` are intensities at 1 Hz, NaN where nothing was recorded. `low` and `high` bound each step's
    target; all three are fractions of threshold. `seconds` is each step's planned length, 0 if it is open.
    Returns a row per step: its first second and the one after its last, or -1 twice if it was skipped.
    """
    if (_numbers(low) > HIGHEST).any():
        raise InputError(f"A target is over {HIGHEST} times threshold. Give fractions of threshold.")
    ride = Ride.of(_numbers(values))
    return ride.elapsed(align_moving(ride.moving, low, high, seconds)[0])


@dataclass(frozen=True)
class Ride:
    """The intensities while moving, and the elapsed second of each."""

    moving: Floats
    at: Spans

    @classmethod
    def of(cls, values: Floats) -> Self:
        if values.ndim != 1 or len(values) > LONGEST_S + 1:
            raise InputError("The ride must be one series of at most 48 hours. Split it.")
        at = np.flatnonzero(~stopped(values))
        return cls(values[at], at)

    def between(self, start: int, end: int) -> Floats:
        """The intensities over these elapsed seconds, as far as the ride reaches, with zero for a stop."""
        start, end = max(start, self.at[0]), min(end, self.at[-1] + 1)
        first, last = np.searchsorted(self.at, (start, end))
        values = np.zeros(max(end - start, 0))
        values[self.at[first:last] - start] = self.moving[first:last]
        return values

    def elapsed(self, spans: Spans) -> Spans:
        """From seconds of moving to seconds since the start."""
        placed = spans[:, 0] >= 0
        converted = spans.copy()
        converted[placed] = self.at[spans[placed] - (0, 1)] + (0, 1)
        return converted


def stopped(values: Floats) -> NDArray[np.bool_]:
    mask = ~np.isfinite(values)
    for start, end in runs(mask | (values <= STANDSTILL), at_least=SHORTEST_STOP_S):
        mask[start:end] = True
    return mask


def runs(mask: NDArray[np.bool_], at_least: int = 1) -> Spans:
    """The start and end of each unbroken stretch of True."""
    padded = np.concatenate(([False], mask, [False]))
    found = np.flatnonzero(padded[1:] != padded[:-1]).reshape(-1, 2)
    return found[found[:, 1] - found[:, 0] >= at_least]


def align_moving(moving: Floats, low: ArrayLike, high: ArrayLike, seconds: ArrayLike) -> tuple[Spans, int]:
    """The spans in seconds of moving, and their cost."""
    from analytics.compliance.kernel import warp  # Numba takes half a second to load

    lows, highs, lengths = _numbers(low), _numbers(high), _numbers(seconds)
    if not (lows.ndim == 1 and lows.shape == highs.shape == lengths.shape):
        raise InputError("Give each step one low, one high and one length.")
    if not ((lows <= highs).all() and (lengths >= 0).all()):
        raise InputError("Each step needs a low that is at most its high, and a length of 0 or more seconds.")
    if lengths.sum() > LONGEST_PLAN_S:
        raise InputError("The plan is too long. Check the lengths of its steps.")
    if len(lows) * len(moving) > MOST_CELLS:
        raise InputError("The plan has too many steps for so long a ride. Split them both.")
    if not len(moving):
        return np.full((len(lows), 2), -1), 0
    spans, cost = warp(thousandths(moving), plan_table(lows, highs, lengths))
    return spans.astype(np.int64), int(cost)


def _numbers(given: ArrayLike) -> Floats:
    try:
        return np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError("The ride and the steps must be lists of numbers.") from None


def plan_table(low: Floats, high: Floats, seconds: Floats) -> NDArray[np.int32]:
    """A minute out matters less in a long step than in a short one, by the square root of its length."""
    planned = np.maximum(np.rint(seconds), 1)
    weight = np.where(seconds > 0, np.clip(np.sqrt(USUAL_STEP_S / planned), *WEIGHTS), WEIGHTS[0])
    slopes = np.rint(np.outer(weight, (SHORT, LONG, SKIP)))
    return np.column_stack([thousandths(low), thousandths(high), planned, slopes]).astype(np.int32)


def thousandths(fractions: Floats) -> NDArray[np.int32]:
    return (np.clip(fractions, 0, HIGHEST) * 1000 + 0.5).astype(np.int32)
