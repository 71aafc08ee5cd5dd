"""Lengths and targets in the JSON forms."""

import re
from typing import Any

from analytics.errors import InputError
from analytics.units import METRES_PER
from analytics.workouts import Metric, Target
from importers.markup import decimal
from importers.plans import parts

Entry = dict[Any, Any]

_SECONDS_IN = {"duration": 1, "seconds": 1, "duration_s": 1, "duration_sec": 1, "duration_min": 60}
_SECONDS_PER = {"second": 1, "minute": 60, "hour": 3600}
_METRES_PER = {"meter": 1, "kilometer": METRES_PER["km"], "mile": METRES_PER["mi"], "yard": METRES_PER["yd"]}
_PERCENT_KEYS = ("power_low_pct", "low_pct_ftp", "power_high_pct", "high_pct_ftp")
_UNITS: dict[str, tuple[Metric, parts.Scale]] = {
    "percentofftp": ("power", "threshold"),
    "watts": ("power", "absolute"),
    "bpm": ("heart_rate", "absolute"),
    "percentofthresholdhr": ("heart_rate", "threshold"),
    "percentofmaxhr": ("heart_rate", "max_hr"),
    "percentofthresholdpace": ("pace", "threshold"),
    "rpm": ("cadence", "absolute"),
    "roundorstrideperminute": ("cadence", "absolute"),
}
_TYPES: dict[str, Metric] = {
    "power": "power",
    "heartrate": "heart_rate",
    "cadence": "cadence",
    "pace": "pace",
}
_OWN_UNIT: dict[Metric | None, str] = {"heart_rate": "bpm", "cadence": "rpm"}


def number(entry: Entry, *keys: str) -> float | None:
    """The value under the first of these keys that has one."""
    key = next((key for key in keys if entry.get(key) is not None), None)
    if key is None:
        return None
    value = entry[key]
    readable = isinstance(value, str) or (type(value) in (int, float) and abs(value) < 1e12)
    if not readable or (amount := decimal(str(value))) is None or re.search(r",\d{3}$", str(value)):
        raise InputError(f"“{key}” is not a usable number. Correct it.")
    return amount


def length_of(entry: Entry) -> tuple[float | None, float | None]:
    """Seconds and metres. An open step has neither."""
    if entry.get("openDuration") is True:
        return None, None
    if isinstance(length := entry.get("length"), dict):
        return _measured(length)
    for key, per in _SECONDS_IN.items():
        if (amount := number(entry, key)) is not None:
            return round(amount * per, 2), None
    raise InputError("a step has no length. Give “duration” in seconds, “duration_min” or “length”.")


def _measured(length: Entry) -> tuple[float | None, float | None]:
    unit, amount = (
        _label(length.get("unit")).removesuffix("s").replace("metre", "meter"),
        number(length, "value"),
    )
    if amount is not None and unit in _SECONDS_PER:
        return round(amount * _SECONDS_PER[unit], 2), None
    if amount is not None and unit in _METRES_PER:
        return None, amount * _METRES_PER[unit]
    raise InputError(
        "a length is incomplete. Give a value in second, minute, hour, meter, kilometer or mile."
    )


def targets_of(entry: Entry, usual_unit: object) -> list[Target]:
    if ends := _numbers(entry, *_PERCENT_KEYS):
        return [parts.target(ends[0] / 100, ends[-1] / 100, "power")]
    listed = entry.get("targets") or []
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise InputError("“targets” is not a list of objects. Give each a minValue, maxValue and unit.")
    unread = (
        key
        for key, value in entry.items()
        if value and re.search("power|watt|pace|target|heart|zone", str(key).lower())
    )
    if not listed and (key := next(unread, None)):
        raise InputError(
            f"{parts.quoted(key)} is not a known target. Use power_low_pct and power_high_pct, or targets."
        )
    targets = [target for each in listed if (target := _target(each, usual_unit))]
    return sorted(targets, key=lambda target: target.metric != "power")


def _target(entry: Entry, usual_unit: object) -> Target | None:
    if not (ends := _numbers(entry, "minValue", "value", "maxValue")):
        return None
    named = _TYPES.get(_label(entry.get("type")))
    unit = _label(entry.get("unit") or usual_unit or "percentOfFtp")
    if not entry.get("unit") and named and named != _UNITS.get(unit, (None,))[0]:
        unit = _OWN_UNIT.get(named, "")
    if unit not in _UNITS or (entry.get("type") and named != _UNITS[unit][0]):
        raise InputError(
            "a target's type or unit is unknown, or they disagree. "
            "Give power in percentOfFtp or watts, heartrate in bpm, or cadence in rpm."
        )
    metric, scale = _UNITS[unit]
    per = 1 if scale == "absolute" else 100
    return parts.target(ends[0] / per, ends[-1] / per, metric, scale)


def _numbers(entry: Entry, *keys: str) -> list[float]:
    return [value for key in keys if (value := number(entry, key)) is not None]


def _label(value: object) -> str:
    return re.sub(r"[ _-]", "", value.lower()) if isinstance(value, str) else ""
