"""Pace, time and distance for one stretch, or for a race in parts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from analytics.errors import InputError
from analytics.figures import Figure, Formatter
from analytics.lines import Line, line
from analytics.quantities import (
    Distance,
    Pace,
    parse_distance,
    parse_duration,
    parse_finish_time,
    parse_pace,
    system_of,
    unit_named,
)
from analytics.running_math import Stretch, remainder, solve, total
from analytics.units import Units
from store.athlete_file import AthleteFile
from tools.calculator.schema import GOAL, Calculation, Leg, Problem
from tools.definition import Result
from tools.goal import RIDING_MPS, Split, target_of

_HALF = re.compile(r"(?:the )?(?:first|second|last|1st|2nd)[ _]half|half")
_SYSTEMS: dict[str, Units] = {"km": "metric", "mi": "imperial"}
_REST = re.compile(r"(?:the )?(?:rest|remainder)")


@dataclass(frozen=True)
class _Style:
    """Answers in the units of the question, and as a speed if it gave one."""

    say: Formatter
    as_speed: bool
    swimming: bool = False

    def rate(self, stretch: Stretch) -> Figure:
        if self.swimming:
            return self.say.rate(stretch.speed_mps, "swim")
        fast = self.as_speed or stretch.speed_mps > RIDING_MPS * 1.5
        return self.say.speed(stretch.speed_mps) if fast else self.say.pace(stretch.pace_s_per_km)

    def distance(self, metres: float) -> Figure:
        """To a tenth, like any recorded distance, where that loses nothing."""
        if self.swimming:
            return self.say.distance(metres, "swim")
        tenth, exact = self.say.distance(metres), self.say.length(metres)
        lossless = exact.unit == tenth.unit and abs(float(tenth.value) - round(float(tenth.value), 1)) < 0.005
        return tenth if lossless else exact

    def whole(self, stretch: Stretch) -> Line:
        time = self.say.duration(stretch.time_s)
        return line("{} in {}, at {}", self.distance(stretch.distance_m), time, self.rate(stretch))


def distance_of(file: AthleteFile, text: str) -> Distance:
    if not text.lower().startswith(GOAL):
        return parse_distance(text)
    if goal := file.goal():
        return Distance(goal.distance_m, None)
    raise InputError("That needs the race's distance, and no goal race is set. Name it, such as marathon.")


def pace_of(file: AthleteFile, text: str, units: Units | None = None) -> Pace:
    if not text.lower().startswith(GOAL):
        return parse_pace(text, units or file.say.units)
    if target := target_of(file.goal()):
        return Pace(target.pace_s_per_km, file.say.units)
    raise InputError("No goal time is set, so there is no goal pace. Give a pace, such as 4:30/km.")


def one_stretch(file: AthleteFile, problem: Problem) -> Result[Calculation]:
    distance = distance_of(file, problem.distance) if problem.distance else None
    pace = pace_of(file, problem.pace, _system(problem.distance)) if problem.pace else None
    metres = distance.metres if distance else None
    seconds = _seconds(problem.time, metres)
    # Given all three, the pace is what is being tried against the time.
    stretch = solve(metres, None if metres and pace else seconds, pace.s_per_km if pace else None)
    style = _style(file, problem, [pace] if pace else [])
    lines = [
        _stated(stretch, style, unknown="pace" if pace is None else "time" if metres else "distance"),
        *_in_other_units(stretch, style, [file.say.units, _system(problem.distance), _wanted(problem)]),
        *_against(stretch, seconds if metres and pace else None, style),
    ]
    if not metres and re.fullmatch(r"\d:\d\d", problem.time or ""):
        in_hours = Stretch(stretch.distance_m * 60, stretch.time_s * 60)
        lines.append(line("Read as hours: {}", _stated(in_hours, style, unknown="distance")))
    return Result(lines, Calculation(**dict(Split.of(stretch))))


def _stated(stretch: Stretch, style: _Style, unknown: str) -> Line:
    """What was given comes first, and what was asked for last."""
    far, time, rate = (
        style.distance(stretch.distance_m),
        style.say.duration(stretch.time_s),
        style.rate(stretch),
    )
    return {
        "pace": line("{} in {} is {}.", far, time, rate),
        "time": line("{} at {} takes {}.", far, rate, time),
        "distance": line("{} at {} covers {}.", time, rate, far),
    }[unknown]


def in_parts(file: AthleteFile, problem: Problem) -> Result[Calculation]:
    distances = [*(leg.distance for leg in problem.legs), problem.distance]
    implied = next(filter(None, map(_system, distances)), None)
    paces = [pace_of(file, leg.pace, implied) if leg.pace else None for leg in problem.legs]
    sized = [_size(leg, pace) for leg, pace in zip(problem.legs, paces, strict=True)]
    named = problem.distance or (GOAL if None in sized else None)
    whole_m = distance_of(file, named).metres if named else None
    target_s = _seconds(problem.time, whole_m)
    lengths = _lengths(problem.legs, sized, whole_m)
    parts = [
        solve(metres, _seconds(leg.time, metres), pace.s_per_km if pace else None)
        if leg.time or pace
        else None
        for leg, metres, pace in zip(problem.legs, lengths, paces, strict=True)
    ]
    known = [part for part in parts if part]
    if whole_m and whole_m - sum(lengths) > 0.002 * whole_m:
        lengths, parts = [*lengths, whole_m - sum(lengths)], [*parts, None]
    stretches = known
    if None in parts:
        needed = _needed(file, whole_m or sum(lengths), target_s, known)
        stretches = [part or solve(m, pace_s_per_km=needed) for part, m in zip(parts, lengths, strict=True)]
    style, whole = _style(file, problem, [pace for pace in paces if pace]), total(stretches)
    lines = [
        line("In all: {}.", style.whole(whole)),
        *(
            line("{}{}.", style.whole(stretch), "" if part else ", the pace needed").capitalised().as_item()
            for stretch, part in zip(stretches, parts, strict=True)
        ),
        *_in_other_units(whole, style, [file.say.units]),
        *_against(whole, None if None in parts else target_s, style),
    ]
    return Result(lines, Calculation(**dict(Split.of(whole)), legs=[Split.of(each) for each in stretches]))


def _size(leg: Leg, pace: Pace | None) -> float | None:
    """The leg's distance, unless it depends on the whole race's."""
    text = (leg.distance or "").lower()
    if text and not (_HALF.fullmatch(text) or _REST.fullmatch(text)):
        return parse_distance(text).metres
    if leg.time and pace and not text:
        return solve(time_s=parse_duration(leg.time), pace_s_per_km=pace.s_per_km).distance_m
    return None


def _lengths(legs: list[Leg], sized: list[float | None], whole_m: float | None) -> list[float]:
    """Halves are halves of the whole, and legs of no stated length share what is left."""
    whole = whole_m or sum(filter(None, sized))
    fixed = [
        metres or (whole / 2 if _HALF.fullmatch((leg.distance or "").lower()) else None)
        for leg, metres in zip(legs, sized, strict=True)
    ]
    left = whole - sum(filter(None, fixed))
    if left < (1 if None in fixed else -0.002 * whole):
        raise InputError("The parts add up to more than the whole distance. Shorten one of them.")
    return [metres or left / fixed.count(None) for metres in fixed]


def _needed(file: AthleteFile, whole_m: float, target_s: float | None, done: list[Stretch]) -> float:
    """The pace for the rest of the race, to finish in the time given or else the goal's."""
    goal = target_of(file.goal())
    target_s = target_s or (goal.time_s if goal and abs(goal.distance_m / whole_m - 1) < 0.002 else None)
    metres, seconds = remainder(whole_m, target_s, done)
    if seconds is None:
        raise InputError("Part of the race has no pace. Give it one, or give the time to finish in.")
    rest = Stretch(metres, seconds)
    if done and rest.speed_mps > 2 * total(done).speed_mps:
        raise InputError("That finish time is out of reach: the rest would take over twice the speed so far.")
    return rest.pace_s_per_km


def _seconds(text: str | None, metres: float | None) -> float | None:
    if not text:
        return None
    return parse_finish_time(text, metres) if metres else parse_duration(text)


def _system(distance: str | None) -> Units | None:
    """The units that a distance implies for a pace. Everyone races a 10K and runs 400 m repeats."""
    written = re.sub(r"[\d.,\s-]", "", distance or "").lower()
    return None if written == "k" else _SYSTEMS.get(unit_named(written) or "")


def _wanted(problem: Problem) -> Units | None:
    unit = unit_named(re.sub(r"^(?:min)?/?(?:100 ?)?", "", problem.to_unit or ""))
    return system_of(unit) if unit else None


def _style(file: AthleteFile, problem: Problem, paces: list[Pace]) -> _Style:
    as_speed = any(pace.as_speed for pace in paces) or problem.to_unit in ("km/h", "mph", "speed")
    units = paces[0].units if paces else _wanted(problem) or file.say.units
    swimming = re.search(r"100 ?[my]", f"{problem.pace} {problem.to_unit}") is not None
    return _Style(file.say.in_units(units), as_speed, swimming)


def _in_other_units(stretch: Stretch, style: _Style, systems: list[Units | None]) -> Iterator[Line]:
    for units in filter(None, set(systems) - {style.say.units}):
        other = replace(style, say=style.say.in_units(units))
        yield line("That is {} at {}.", other.distance(stretch.distance_m), other.rate(stretch))


def _against(stretch: Stretch, target_s: float | None, style: _Style) -> Iterator[Line]:
    if target_s and round(gap := stretch.time_s - target_s):
        side = "slower" if gap > 0 else "faster"
        yield line("That is {} {} than {}.", style.say.gap(abs(gap)), side, style.say.duration(target_s))
