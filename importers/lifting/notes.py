"""What the closing report says of sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from importers.lifting.sessions import LOGS
from importers.records import ActivityRecord, Item, SetRecord
from importers.save import Saved
from store.athlete_file import AthleteFile


@dataclass
class LiftingNotes:
    added: int = 0
    removed: int = 0
    sessions: int = 0
    merged: int = 0
    last_day: date = date.min

    def count(self, items: Sequence[Item], saved: Saved) -> None:
        self.added += saved.sets.added
        self.removed += saved.sets.removed
        if saved.sets.added:
            self.last_day = max(self.last_day, *(item.day for item in items if isinstance(item, SetRecord)))
        if any(isinstance(item, ActivityRecord) and item.format in LOGS for item in items):
            self.sessions += len(saved.added)
            self.merged += len(saved.merged)

    def notes(self, file: AthleteFile) -> Iterator[str]:
        count = file.say.count
        if self.added:
            yield f"Lifting log: {count(self.added, 'new set').text}."
        if self.removed:
            yield f"Replaced by a later account of the same day: {count(self.removed, 'set').text}."
        if self.sessions or self.merged:
            yield f"Its workouts as strength sessions: {self.sessions:,} new, {self.merged:,} merged."
        if self.last_day > file.today:
            yield f"The coach does not yet see the sets after today ({file.today}), up to {self.last_day}."
