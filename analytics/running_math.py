"""Pace, time and distance: any two give the third, for one stretch or a race in parts."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.errors import InputError
from analytics.units import KM_M, MILE_M, Units


@dataclass(frozen=True)
class Stretch:
    distance_m: float
    time_s: float

    @property
    def pace_s_per_km(self) -> float:
        return self.time_s / self.distance_m * 1000

    @property
    def speed_mps(self) -> float:
        return self.distance_m / self.time_s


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


def checkpoints(distance_m: float, units: Units) -> list[float]:
    """Where a racer looks at the watch: a few round distances, halfway and the finish."""
    unit_m = KM_M if units == "metric" else MILE_M
    sizes = (400, unit_m, 2 * unit_m, 5 * unit_m, 10 * unit_m, 25 * unit_m)
    step = next((size for size in sizes if distance_m / size <= 9), distance_m / 4)
    marks = [step * n for n in range(1, int(distance_m // step) + 1)]
    fixed = [distance_m / 2, distance_m]
    return sorted(fixed + [mark for mark in marks if all(abs(mark - each) > 1 for each in fixed)])


def nearby_paces(pace_s_per_km: float, unit_m: float) -> list[float]:
    """Round paces per `unit_m`, five seconds apart, on both sides of this one. In seconds per km."""
    middle = 5 * round(pace_s_per_km * unit_m / KM_M / 5)
    return [(middle + step) * KM_M / unit_m for step in (-10, -5, 0, 5, 10) if middle + step > 0]
