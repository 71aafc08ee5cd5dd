"""Pacenote's own JSON export: writing it, and reading it back."""

import base64
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from analytics.errors import InputError
from analytics.sports import WORDS, sport_named
from importers.derive import by_detail, from_any
from importers.records import (
    ActivityRecord,
    GoalRecord,
    Item,
    PlanRecord,
    ProfileRecord,
    ScoredSetRecord,
    SetRecord,
    ThresholdRecord,
    Unreadable,
)
from store.athlete_file import AthleteFile
from store.lifting import logged_sets
from store.packing import pack, unpack
from store.plans import plans_of
from store.scored_sets import scored_sets
from store.tables import Activity, LoggedSet, Plan

VERSION = 1
_INTERNAL = {"athlete_id", "surges", "kind_basis", "counted", "has_workout"}
_OF_A_SET = (
    "exercise",
    "reps",
    "weight_kg",
    "duration_s",
    "distance_m",
    "rpe",
    "mark",
    "started",
    "position",
    "origin",
)
_NOT_FROM_OUTSIDE = {"format", "source_id", "sport_guessed", "clock", "damaged", "channels", "streams"}


def export_athlete(file: AthleteFile) -> dict[str, Any]:
    """The profile, thresholds, goals, plans, activities and sets, whatever date the clock is pinned to."""
    activities = {activity.id: activity for activity in reversed(file.whole().activities())}
    return {
        "pacenote_export": VERSION,
        "athlete": file.athlete.model_dump(
            mode="json", include={"name", "born", "sex", "timezone", "units", "week_start"}
        ),
        "thresholds": [each.model_dump(mode="json", exclude={"athlete_id"}) for each in file.thresholds()],
        "goals": [each.model_dump(mode="json", exclude={"athlete_id"}) for each in file.goals()],
        "activities": [_exported(file, activity) for activity in activities.values()],
        "plans": [
            _exported_plan(plan, activities.get(plan.chosen_activity_id or "")) for plan in plans_of(file)
        ],
        "sets": [exported_set(each) for each in logged_sets(file.whole())],
        "scored_sets": [
            each.row.model_dump(mode="json", include=set(ScoredSetRecord.model_fields))
            for each in scored_sets(file.whole())
        ],
        "wellness": [],
    }


def exported_set(logged: LoggedSet) -> dict[str, Any]:
    values = logged.model_dump(mode="json")
    return {"date": values["day"]} | {field: values[field] for field in _OF_A_SET}


def _exported_plan(plan: Plan, chosen: Activity | None) -> dict[str, Any]:
    """Ids change on import, so a chosen activity is named by its start."""
    start = chosen.start_utc.isoformat() if chosen else None
    return plan.model_dump(mode="json", include={"day", "workout", "matching"}) | {"chosen_start_utc": start}


def _exported(file: AthleteFile, activity: Activity) -> dict[str, Any]:
    sources = file.records(activity.id)
    source, record = by_detail(sources)
    streams = file.streams(source.id) if record.channels else None
    values = activity.model_dump(mode="json", exclude=_INTERNAL)
    return {field: values[field] for field in Activity.model_fields if field in values} | {
        "laps": [lap.model_dump() for lap in record.laps],
        "streams": base64.b64encode(pack(streams)).decode() if streams else None,
        **{field: from_any(sources, field) for field in ("workout", "device_ftp_w")},
    }


def read_export(text: str) -> Iterator[Item]:
    try:
        export = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"its JSON is broken ({error}). Export it again.") from None
    if not isinstance(export, dict) or not export.keys() & {*_READERS, "wellness"}:
        raise InputError("it is JSON, but not a Pacenote export, which has a list named “activities”.")
    if (version := str(export.get("pacenote_export"))).isdecimal() and int(version) > VERSION:
        raise InputError("it was exported by a newer Pacenote. Upgrade Pacenote to read it.")
    if export.get("athlete"):
        yield _read(ProfileRecord.model_validate, export["athlete"], "athlete")
    for key, reader in _READERS.items():
        entries = export.get(key) or []
        if not isinstance(entries, list):
            raise InputError(f"its “{key}” is not a list. Export it again.")
        for index, entry in enumerate(entries):
            yield _read(reader, entry, f"{key}[{index}]")
    if export.get("wellness"):
        yield Unreadable("wellness", "this version of Pacenote does not store wellness. Keep the file.")


def _read(reader: Callable[[dict[str, Any]], Item], entry: object, place: str) -> Item:
    if not isinstance(entry, dict):
        return Unreadable(place, "it is not a JSON object.")
    try:
        return reader({key: value for key, value in entry.items() if value is not None})
    except (InputError, ValidationError) as error:
        return Unreadable.because(place, error)


def _activity(entry: dict[str, Any]) -> ActivityRecord:
    fields = {key: value for key, value in entry.items() if key not in _NOT_FROM_OUTSIDE}
    if isinstance(sport := entry.get("sport"), str) and sport not in WORDS:
        fields["sport"] = sport_named(sport) or "other"
    with suppress(ValueError):  # reported with the record's other faults
        if (start := datetime.fromisoformat(str(entry.get("start_utc")))).utcoffset():
            fields.setdefault("local_date", start.date())
    flags = entry["flags"] if isinstance(entry.get("flags"), list) else []
    try:
        packed = base64.b64decode(entry.get("streams", ""))
    except (ValueError, TypeError):
        raise InputError(
            "its streams are not base64 text. Export again, or remove the streams field."
        ) from None
    streams = unpack(packed) if packed else None
    return ActivityRecord(
        **fields,
        format="pacenote",
        source_id=str(entry["id"]) if "id" in entry else None,
        sport_guessed="sport_guessed" in flags,
        clock="day" if "day_only" in flags else "exact",
        damaged="damaged" in flags,
        streams=streams,
        channels=sorted(streams.channels) if streams else [],
    )


def _set(entry: dict[str, Any]) -> SetRecord:
    try:
        day = datetime.fromisoformat(str(entry.get("date")).strip()).date()
    except ValueError:
        raise InputError("its date is missing or in another form. Write it like 2025-03-31.") from None
    if "weight_kg" not in entry and (other := next((key for key in entry if key.startswith("weight")), None)):
        raise InputError(f"its “{other[:20]}” is not read. Give the weight in kilograms, as weight_kg.")
    fields = {field: entry[field] for field in _OF_A_SET if field in entry}
    return SetRecord.model_validate({"origin": "pacenote", "day": day} | fields)


_READERS: dict[str, Callable[[dict[str, Any]], Item]] = {
    "thresholds": ThresholdRecord.model_validate,
    "goals": GoalRecord.model_validate,
    "activities": _activity,
    "plans": PlanRecord.model_validate,
    "sets": _set,
    "scored_sets": ScoredSetRecord.model_validate,
}
