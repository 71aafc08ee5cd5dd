"""Pace, time and distance: any two give the third, for one stretch or a race in parts."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.errors import InputError


@dataclass(frozen=True)
class Stretch:
    distance_m: float
    time_s: float

    @property
    def pace_s_per_km(self) -> float:
        return self.time_s / self.distance_m * 1000


def solve(
    distance_m: float | None = None, time_s: float | None = None, pace_s_per_km: float | None = None
) -> Stretch:
    if distance_m and time_s:
        return Stretch(distance_m, time_s)
    if distance_m and pace_s_per_km:
        return Stretch(distance_m, distance_m / 1000 * pace_s_per_km)
    if time_s and pace_s_per_km:
        return Stretch(time_s / pace_s_per_km * 1000, time_s)
    raise InputError("That takes two of distance, time and pace, such as 10 km in 45:00.")


def total(parts: Sequence[Stretch]) -> Stretch:
    return Stretch(sum(part.distance_m for part in parts), sum(part.time_s for part in parts))


def remainder(whole_m: float, whole_s: float | None, done: Sequence[Stretch]) -> tuple[float, float | None]:
    """The distance still to cover after these parts, and the time left for it if there is a target."""
    so_far = total(done)
    if whole_m - so_far.distance_m < 1:
        raise InputError("The other parts already cover the whole distance. Shorten one of them.")
    if whole_s is not None and whole_s <= so_far.time_s:
        raise InputError("The other parts already use up the whole time. Speed them up or allow longer.")
    return whole_m - so_far.distance_m, None if whole_s is None else whole_s - so_far.time_s
