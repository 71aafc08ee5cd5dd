"""Garmin's CSV states no unit. Cadence times stride times minutes is a distance, which gives it away."""

from collections import Counter
from collections.abc import Sequence

from analytics.errors import InputError
from analytics.sports import Sport
from analytics.units import FOOT_M, METRES_PER

_TOLERANCE = 0.12  # a treadmill's stride is rough, and miles at a one-footed cadence are 20% from km
_SHORTEST_SWIM = 15  # metres or yards; less than that is kilometres or miles
_FASTER_THAN_ANY_MPS = 50


def unit_shown_by(strides_per_unit: Sequence[float]) -> str | None:
    """From each row's ground covered, in the unit of its stride, for one unit of its distance."""
    votes = Counter(unit for each in strides_per_unit if (unit := _unit_of(each)))
    if min(votes["km"], votes["mi"]) >= max(2, 0.1 * votes.total()):
        raise InputError(
            "some of its rows are in kilometres and others in miles. Import each export as a file of its own."
        )
    return next((unit for unit, count in votes.items() if count > len(strides_per_unit) / 2), None)


def _unit_of(covered: float) -> str | None:
    """A stride is in metres, or in feet."""
    for unit in ("km", "mi"):
        if any(abs(covered * stride_m / METRES_PER[unit] - 1) <= _TOLERANCE for stride_m in (1, FOOT_M)):
            return unit
    return None


def in_short_units(distance: float, sport: Sport, seconds: float) -> bool:
    """Swims, track runs and indoor rows are written in whole metres or yards."""
    if sport == "swim":
        return distance >= _SHORTEST_SWIM
    return distance.is_integer() and distance >= 100 and distance * 1000 > _FASTER_THAN_ANY_MPS * seconds
