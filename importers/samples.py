"""One recording with its samples, read without being saved."""

import re
from datetime import UTC, datetime

import numpy as np

from analytics.errors import InputError
from analytics.quantities import parse_duration
from analytics.streams import Channel, Floats, Streams
from analytics.units import MPS_PER
from importers.cells import Numbers
from importers.fit_messages import is_fit
from importers.formats import read
from importers.recording import recorded
from importers.records import ActivityRecord, Options, Unreadable
from importers.refusals import in_sentences
from importers.table import Row, Table, find_table, label, text_of

# A table of samples has no date, and a record needs one.
_START = datetime(2000, 1, 1, tzinfo=UTC)
_LONGEST_S = 7 * 86400
_FASTEST_MPS = 17
_TIME = [
    "secs", "sec", "s", "seconds", "t", "times", "timesec", "timesecs", "timeseconds", "timeoffset", "offset",
    "elapsed", "elapseds", "elapsedtime", "elapsedtimes", "elapsedseconds", "time", "timestamp", "minutes",
]  # fmt: skip
_POWER = ["watts", "watt", "w", "power", "powerw", "powerwatts", "pwr"]
# Each channel's headings, with what turns their unit into the channel's.
_CHANNELS: dict[Channel, dict[str, float]] = {
    "power_w": dict.fromkeys(_POWER, 1),
    "heart_rate": dict.fromkeys(["hr", "heartrate", "heartratebpm", "hrbpm", "bpm", "hrate", "pulse"], 1),
    "cadence": dict.fromkeys(["cad", "cadence", "cadencerpm", "rpm"], 1),
    "speed_mps": dict.fromkeys(["speed", "speedms", "speedmps", "mps", "velocitysmooth", "enhancedspeed"], 1)
    | dict.fromkeys(["kph", "kmh", "speedkmh", "speedkph"], MPS_PER["km/h"])
    | dict.fromkeys(["mph", "speedmph"], MPS_PER["mph"]),
}
_UNKNOWN = "it is not a recording. Give a FIT, TCX or GPX file, or a CSV with the columns secs and watts."


def read_activity(data: bytes) -> ActivityRecord:
    """From FIT, TCX, GPX or a CSV of seconds and watts. Of several activities, the longest with samples."""
    with in_sentences("activity"):
        text = "" if is_fit(data) else text_of(data).lstrip("\ufeff")
        if is_fit(data) or not data.strip() or text.lstrip().startswith(("<", "{")):
            return _longest(data)
        if table := find_table(text, lambda header: bool({*header} & {*_TIME} and {*header} & {*_POWER})):
            return _from_table(table)
        raise InputError(_UNKNOWN)


def _longest(data: bytes) -> ActivityRecord:
    items = list(read(data, Options()))
    records = [item for item in items if isinstance(item, ActivityRecord)]
    if sampled := [each for each in records if each.streams and each.streams.channels]:
        return max(sampled, key=lambda record: record.moving_s)
    reasons = (item.reason for item in items if isinstance(item, Unreadable))
    raise InputError(
        next(reasons, "it has no samples, only totals. Export the original file from the device.")
    )


def _from_table(table: Table) -> ActivityRecord:
    rows = [row for row in table.rows if not row[0].startswith(("#", "```"))]
    if rows and not re.search(r"\d", "".join(rows[0].cells)):
        _check_units(rows.pop(0), table)
    time_s = _times(table, rows)
    channels = {
        channel: _column(rows, table.header.index(name), name) * names[name]
        for channel, names in _CHANNELS.items()
        if (name := next((name for name in names if name in table.header), None))
    }
    for values in channels.values():
        values[values < 0] = np.nan  # loggers write -1 for no reading
    if "speed_mps" in channels and np.nanpercentile(np.r_[0, channels["speed_mps"]], 75) > _FASTEST_MPS:
        del channels["speed_mps"]  # under a bare heading, so in km/h or mph, and nothing says which
    streams = Streams.of(time_s, channels)
    if not streams.channels:
        raise InputError("its samples are all empty or zero. Export it again with power.")
    return recorded("ride", streams, Options(), format="pacenote", start_utc=_START)


def _check_units(row: Row, table: Table) -> None:
    """A row of units below the header is passed over, unless it changes what the times mean."""
    name = next(name for name in _TIME if name in table.header)
    if name != "minutes" and label(row[table.header.index(name)]) in ("ms", "min", "minutes", "h"):
        raise InputError(f"{row.place} gives the times in another unit. Give them in seconds.")


def _times(table: Table, rows: list[Row]) -> Floats:
    name = next(name for name in _TIME if name in table.header)
    column = table.header.index(name)
    if len(rows) < 2:
        raise InputError("it has fewer than two samples. Export the whole ride.")
    if ":" in rows[0][column]:
        time_s = np.array([_clock_s(row, column) for row in rows])
    else:
        time_s = _column(rows, column, name) * (60 if name == "minutes" else 1)
    if (missing := np.flatnonzero(np.isnan(time_s))).size:
        raise InputError(f"{rows[missing[0]].place} has no time. Give it one, or remove the row.")
    if np.ptp(time_s) > _LONGEST_S:
        raise InputError("its times span more than a week. Give them in seconds.")
    time_s -= time_s.min()
    return time_s


def _clock_s(row: Row, column: int) -> float:
    cell = row[column]
    try:
        if re.match(r"\d{4}-", cell):
            instant = datetime.fromisoformat(cell)
            return instant.replace(tzinfo=instant.tzinfo or UTC).timestamp()
        return parse_duration(cell.replace(",", "."))
    except ValueError:
        raise InputError(
            f"in {row.place}, “{cell[:40]}” is not a time. Give seconds from the start."
        ) from None


def _column(rows: list[Row], column: int, name: str) -> Floats:
    numbers = Numbers.like(row[column] for row in rows)
    values = []
    for row in rows:
        try:
            values.append(numbers.read(row[column], name))
        except InputError as error:
            raise InputError(f"in {row.place}, {error}") from None
    return np.array(values, dtype=np.float64)
