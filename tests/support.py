"""Factories and constants that tests share."""

from datetime import datetime
from pathlib import Path

from importers.records import ActivityRecord
from importers.save import save

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"
NOW = "2025-10-22T12:00:00Z"  # a Wednesday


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


def add(file, *records):
    return save(file, "test.json", records) if records else None
