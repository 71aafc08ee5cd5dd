"""Workouts as JSON: flat segments, sets of work and recovery, and TrainingPeaks' blocks of steps."""

import json
from typing import Any

from analytics.errors import InputError
from analytics.sports import sport_named
from analytics.workouts import MOST_STEPS, Step, StepKind, Workout
from importers.plans import parts
from importers.plans.kinds import kind_of, with_halves
from importers.plans.structure_values import Entry, length_of, number, targets_of

# `original` comes before `steps`, which beside it is the same plan without its names and repeats.
_WRAPPERS = ("workout", "structure", "original", "segments", "steps")


def parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError as error:
        raise InputError(f"its JSON is broken ({error}). Correct it, or export it again.") from None


def read_structure(value: object) -> Workout:
    entries, about = _unwrapped(value)
    sport = sport_named(parts.words(about.get("sport")) or "")
    blocks = _blocks(entries, about.get("primaryIntensityMetric"), depth=0)
    return parts.workout(
        with_halves(blocks, sport),
        name=about.get("name") or about.get("title"),
        description=about.get("description"),
        sport=sport,
        ftp_w=number(about, "ftp_watts", "ftp"),
    )


def _unwrapped(value: object) -> tuple[list[Any], Entry]:
    """The list of steps, and what the objects around it say."""
    about: Entry = {}
    for _ in range(parts.DEEPEST):
        if isinstance(value, list):
            return value, about
        if not isinstance(value, dict):
            break
        if _is_repeat(value):
            return [value], about
        about = value | {key: known for key, known in about.items() if known is not None}
        value = next((value[key] for key in _WRAPPERS if value.get(key)), None)
    raise InputError("its JSON holds no steps. Give a list of them, by itself or under “structure”.")


def _is_repeat(entry: Entry) -> bool:
    return ("sets" in entry and "work" in entry) or entry.get("type") == "repetition"


def _blocks(entries: object, usual_unit: object, depth: int) -> list[parts.Block]:
    parts.check_depth(depth)
    if not isinstance(entries, list) or len(entries) > MOST_STEPS:
        raise InputError(f"its steps are not a list of at most {MOST_STEPS}. Correct or split it.")
    blocks: list[parts.Block] = []
    for position, entry in enumerate(entries, 1):
        if depth:
            blocks += _entry(_object(entry), usual_unit, depth)
            continue
        with parts.at(f"entry {position}"):
            blocks += _entry(_object(entry), usual_unit, depth)
    return blocks


def _entry(entry: Entry, usual_unit: object, depth: int) -> list[parts.Block]:
    rounds = _rounds(entry)
    if entry.get("steps") is not None:
        inside = _blocks(entry["steps"], usual_unit, depth + 1)
    elif entry.get("work") is not None:
        inside = [_step(_object(entry["work"]), usual_unit, "work")]
        if entry.get("recovery") and 0 not in length_of(_object(entry["recovery"])):
            inside.append(_step(entry["recovery"], usual_unit, "recovery"))
    else:
        inside = [_step(entry, usual_unit)]
    if rounds == 1 and entry.get("type") != "repetition" and entry.get("work") is None:
        return inside
    return [parts.repeat(rounds, inside)]


def _rounds(entry: Entry) -> float:
    length = entry.get("length")
    counted = isinstance(length, dict) and length.get("unit") == "repetition"
    rounds = (
        number(entry["length"], "value") if counted else number(entry, "sets", "repeat", "repeats", "reps")
    )
    return 1 if rounds is None else rounds


def _step(entry: Entry, usual_unit: object, kind: StepKind | None = None) -> Step:
    seconds, metres = length_of(entry)
    name = parts.words(entry.get("name") or entry.get("description"))
    return parts.step(
        seconds=seconds,
        metres=metres,
        targets=targets_of(entry, usual_unit),
        kind=kind or kind_of(entry.get("intensityClass") or entry.get("type"), name),
        name=name,
    )


def _object(value: object) -> Entry:
    if not isinstance(value, dict):
        raise InputError('a step is not a JSON object. Write it like {"duration": 600, "power_low_pct": 55}.')
    return value
