"""Factories and constants that tests share."""

from datetime import datetime
from pathlib import Path

import numpy as np

from analytics.streams import Streams
from importers.records import ActivityRecord
from importers.save import save

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"
NOW = "2025-10-22T12:00:00Z"  # a Wednesday
# At an FTP of 250 W: 10 minutes at 137.5 W, then three times 10 at 220 W and 5 at 140 W.
SWEET_SPOT = "10min 55%, 3x(10min 88%, 5min 56%)"
AS_PLANNED = ((10, 138), *[(10, 220), (5, 140)] * 3)


def activity(day, km=None, minutes=None, sport="run", at="08:00", **fields):
    """A record of one session, at 5:00/km unless `minutes` says otherwise."""
    return ActivityRecord(
        format="pacenote",
        sport=sport,
        start_utc=datetime.fromisoformat(f"{day}T{at}Z"),
        distance_m=km and km * 1000,
        moving_s=(minutes or km * 5) * 60,
        **fields,
    )


def watts(*blocks):
    """Power at 1 Hz, from (minutes, watts) pairs."""
    return np.concatenate([np.full(round(minutes * 60), float(power)) for minutes, power in blocks])


def ridden(day, *blocks, heart_rate=150, **fields):
    """A ride with streams."""
    power = watts(*blocks)
    streams = Streams.of(
        np.arange(len(power)), {"power_w": power, "heart_rate": np.full(len(power), heart_rate)}
    )
    return activity(
        day, None, len(power) / 60, "ride", streams=streams, channels=sorted(streams.channels), **fields
    )


def add(file, *records):
    return save(file, "test.json", records) if records else None
