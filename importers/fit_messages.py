"""A FIT file as plain dictionaries, as far as it can be decoded."""

import io
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import fitdecode

Message = dict[str, Any]

FIT_EPOCH_S = 631_065_600  # 1989-12-31T00:00Z
_TIMES = {"timestamp", "start_time", "local_timestamp"}


@dataclass
class FitFile:
    """Messages by name. Times are seconds since the FIT epoch; developer fields are prefixed `dev:`."""

    messages: defaultdict[str, list[Message]] = field(default_factory=lambda: defaultdict(list))
    heartbeats: list[tuple[float, float]] = field(default_factory=list)
    damaged: bool = False

    def first(self, name: str) -> Message:
        return next(iter(self.messages[name]), {})


def is_fit(data: bytes) -> bool:
    return data[8:12] == b".FIT"


def decode(data: bytes) -> FitFile:
    fit = FitFile()
    reader = fitdecode.FitReader(
        io.BytesIO(data), check_crc=fitdecode.CrcCheck.READONLY, error_handling=fitdecode.ErrorHandling.IGNORE
    )
    try:
        for frame in reader:
            if isinstance(frame, fitdecode.FitCRC):
                fit.damaged |= bool(frame.crc) and not frame.matched
            elif isinstance(frame, fitdecode.FitDataMessage) and frame.name == "hr":
                fit.heartbeats.extend(_heartbeats(frame))
            elif isinstance(frame, fitdecode.FitDataMessage) and not frame.name.startswith("unknown"):
                fit.messages[frame.name].append(_fields(frame))
    except Exception:  # past a broken byte the decoder fails in many ways, and all before it still holds
        fit.damaged = True
    return fit


def number(message: Message, *names: str) -> float | None:
    """The first of these fields that holds a number. Misaligned ones hold tuples or text."""
    return next((message[name] for name in names if isinstance(message.get(name), int | float)), None)


def _fields(frame: fitdecode.FitDataMessage) -> Message:
    message: Message = {}
    for each in frame.fields:
        if each.value is not None:
            developer = each.field_def is not None and each.field_def.is_dev
            name = f"dev:{str(each.name).lower()}" if developer else each.name
            message[name] = each.raw_value if name in _TIMES else each.value
            # The profile names and scales a step's values for only some of its target types.
            if frame.name == "workout_step" and each.parent_field is not None:
                message[each.parent_field.name] = each.raw_value
    return message


def _heartbeats(frame: fitdecode.FitDataMessage) -> list[tuple[float, float]]:
    """A chest strap cannot transmit under water, so it appends its readings after the swim."""
    rates = frame.get_value("filtered_bpm", fallback=None)
    times = [each.value for each in frame.get_fields("event_timestamp") if isinstance(each.value, datetime)]
    if not isinstance(rates, tuple):
        return []
    return [(at.timestamp() - FIT_EPOCH_S, bpm) for at, bpm in zip(times, rates, strict=False) if bpm]
