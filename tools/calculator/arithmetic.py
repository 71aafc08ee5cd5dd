"""Sums, differences, comparisons and conversions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from analytics.errors import InputError
from analytics.figures import Figure, Formatter
from analytics.lines import Line, joined, line
from analytics.quantities import (
    CLOCK,
    PACE,
    SPEED,
    SPELLED_TIME,
    WEIGHT,
    parse_distance,
    parse_duration,
    parse_finish_time,
    parse_weight,
    system_of,
    unit_named,
)
from analytics.units import METRES_PER, MPS_PER, Units
from store.athlete_file import AthleteFile
from tools.calculator.races import distance_of, pace_of
from tools.calculator.schema import GOAL, Calculation, Problem
from tools.definition import Result

Field = Literal["time_s", "pace_s_per_km", "distance_m", "weight_kg"]
_LESS: dict[Field, str] = {
    "time_s": "faster",
    "pace_s_per_km": "faster",
    "distance_m": "shorter",
    "weight_kg": "lighter",
}


@dataclass(frozen=True)
class _Quantity:
    """A value in SI, and how to show it as it was written."""

    field: Field
    value: float
    say: Formatter
    unit: str | None = None
    times: int = 1
    maybe_hours: bool = False  # "3:10", which alone is read as minutes and seconds

    @property
    def total(self) -> float:
        return self.value * self.times

    @property
    def figure(self) -> Figure:
        match self.field:
            case "time_s":
                return self.say.duration(self.value)
            case "weight_kg":
                return self.say.weight(self.value)
            case "distance_m":
                return self.say.length(self.value, self.unit if self.unit in METRES_PER else None)
        return (
            self.say.speed(1000 / self.value, self.unit)
            if self.unit in MPS_PER
            else self.say.pace(self.value)
        )

    @property
    def words(self) -> Line:
        repeats = line("{} of ", self.say.count(self.times, "repeat")) if self.times > 1 else ""
        return line("{}{}", repeats, self.figure)

    def in_unit(self, unit: str) -> "_Quantity":
        return replace(self, unit=unit, say=self.say.in_units(system_of(unit)))

    def in_hours(self) -> "_Quantity":
        return replace(self, value=self.value * 60, maybe_hours=False) if self.maybe_hours else self


def calculate(file: AthleteFile, problem: Problem) -> Result[Calculation]:
    operation, unit = problem.operation or "convert", _unit(problem.to_unit)
    texts = problem.values or problem.knowns
    over_m = distance_of(file, problem.distance).metres if problem.distance and problem.values else None
    values = [_read(file, text, over_m, unit if operation == "convert" else None) for text in texts]
    if len(values) < (2 if operation in ("subtract", "compare") else 1):
        raise InputError(f"There is too little to {operation}. Give the values, such as 3:30:00 and 7.5 min.")
    if operation == "convert":
        lines = [each for value in values for each in _converted(value, unit)]
        return Result(lines, Calculation.model_validate({value.field: value.total for value in values[::-1]}))
    if operation == "compare":
        return _compare(_alike(values), over_m)
    return _add_up(values, -1 if operation == "subtract" else 1, unit)


def _unit(text: str | None) -> str | None:
    unit = unit_named(re.sub(r"^(?:min\w*)? ?(?:/|per )", "", text.lower())) if text else None
    if text and unit is None:
        raise InputError(f"“{text}” is not a unit. Use km, mi, m, yd, ft, km/h, mph, m/s, kg or lb.")
    return unit


def _read(file: AthleteFile, text: str, over_m: float | None, to_unit: str | None) -> _Quantity:
    say, text = file.say, text.lower().strip()
    if repeated := re.fullmatch(r"([1-9]\d{0,2}) ?[x×*] ?(.+)", text):
        return replace(_read(file, repeated[2], None, None), times=int(repeated[1]))
    unit = unit_named(re.sub(r"^[\d.,\s-]+", "", text))
    # A time has no miles in it, so "7:30" in kilometres must be a pace per mile.
    bare_pace = to_unit and re.fullmatch(rf"{CLOCK}(?: pace)?", text)
    if bare_pace or re.fullmatch(rf"{PACE}(?: pace)?|{SPEED}|{CLOCK} pace|{GOAL}.*", text):
        pace = pace_of(file, text, _other(system_of(to_unit)) if to_unit in ("km", "mi") else None)
        return _Quantity("pace_s_per_km", pace.s_per_km, say.in_units(pace.units), unit)
    if re.fullmatch(WEIGHT, text):
        return _Quantity("weight_kg", parse_weight(text), say.in_units(system_of(unit or "kg")))
    if re.fullmatch(rf"{CLOCK}|{SPELLED_TIME}", text):
        seconds = parse_finish_time(text, over_m) if over_m else parse_duration(text)
        return _Quantity(
            "time_s", seconds, say, maybe_hours=not over_m and bool(re.fullmatch(r"\d:\d\d", text))
        )
    try:
        metres, units = parse_distance(text)
    except InputError:
        raise InputError(
            f"“{text}” is not a quantity. Write it like 45:30, 4:30/km, 10 km or 80 kg."
        ) from None
    return _Quantity("distance_m", metres, say.in_units(units or say.units), unit)


def _other(units: Units) -> Units:
    return "metric" if units == "imperial" else "imperial"


def _converted(value: _Quantity, unit: str | None) -> Iterator[Line]:
    result = replace(value, value=value.total, times=1)
    fits = {"distance_m": METRES_PER, "pace_s_per_km": ("km", "mi", *MPS_PER), "weight_kg": ("kg", "lb")}
    if unit and unit not in fits.get(value.field, ()):
        raise InputError(f"{value.figure.text} cannot be given in {unit}. Name a unit of the same kind.")
    if value.field == "time_s":
        yield line("{} is {}.", value.words, value.say.count(value.total / 60, "minute"))
        return
    flipped = replace(result, unit=None, say=value.say.in_units(_other(value.say.units)))
    wanted = (
        result.in_unit(unit) if unit else replace(result, unit=None) if value.unit in MPS_PER else flipped
    )
    yield line("{} is {}.", value.words, (flipped if wanted.figure == value.figure else wanted).figure)
    if value.field == "pace_s_per_km":
        others = (result.in_unit(each).figure for each in ("km", "mi", "km/h", "mph"))
        yield line(
            "Also: {}.", joined(f for f in others if f.unit not in (value.figure.unit, wanted.figure.unit))
        )


def _alike(values: list[_Quantity]) -> list[_Quantity]:
    """Beside a pace, a bare time is so much per the same unit."""
    pace = next((value for value in values if value.field == "pace_s_per_km"), None)
    if pace:
        per_km = 1000 / METRES_PER[pace.say.distance_unit]
        values = [
            _Quantity(pace.field, v.value * per_km, pace.say) if v.field == "time_s" else v for v in values
        ]
    if len({value.field for value in values}) > 1:
        shown = " and ".join(value.figure.text for value in values)
        raise InputError(
            f"{shown} are different kinds of thing. Give only times, paces, distances or weights."
        )
    return values


def _add_up(values: list[_Quantity], sign: int, unit: str | None) -> Result[Calculation]:
    first, *others = _alike(values)
    change = sign * sum(value.total for value in others)
    if first.total + change <= 0:
        first = first.in_hours()
    if first.total + change < 0 or (first.field == "pace_s_per_km" and first.total + change == 0):
        raise InputError("That takes away more than there is. Put the larger value first, or compare them.")
    result = replace(first, value=first.total + change, times=1, unit=None)
    result = result.in_unit(unit) if unit else result
    terms = joined((value.words for value in (first, *others)), " plus " if sign > 0 else " less ")
    return Result(
        [line("{} is {}.", terms, result.figure)], Calculation.model_validate({first.field: result.value})
    )


def _compare(values: list[_Quantity], over_m: float | None) -> Result[Calculation]:
    if any(value.field == "time_s" and value.value >= 3600 for value in values):
        values = [value.in_hours() for value in values]
    least, *others = sorted(values, key=lambda value: value.total)
    lines = [each for other in others for each in _difference(least, other, values[0].say, over_m)]
    return Result(lines, Calculation.model_validate({least.field: others[-1].total - least.total}))


def _difference(less: _Quantity, more: _Quantity, say: Formatter, over_m: float | None) -> Iterator[Line]:
    gap = _Quantity(less.field, more.total - less.total, say)
    if not any(digit in gap.figure.text for digit in "123456789"):
        yield line("{} and {} are the same, to the nearest shown.", less.words, more.words)
        return
    # Two times such as 3:25 and 3:10 may be hours or minutes, and "0:15" is right for both.
    spelled = gap.field == "time_s" and not less.maybe_hours
    shown = say.gap(gap.value) if spelled else gap.figure
    yield line("{} is {} {} than {}.", less.words, shown, _LESS[gap.field], more.words)
    if over_m and gap.field == "pace_s_per_km":
        yield line("Over {} that makes {}.", say.length(over_m), say.gap(gap.value * over_m / 1000))
    if over_m and gap.field == "time_s":
        yield line("Over {} that makes {}.", say.length(over_m), say.pace(gap.value / over_m * 1000))
