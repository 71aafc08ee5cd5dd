"""What every reader yields, whatever the format."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from analytics.errors import InputError, explain
from analytics.lines import QUOTE_LIMIT
from analytics.sports import Sport
from analytics.streams import Channel, Streams
from store.tables.people import Sex, ThresholdKind

Format = Literal["fit", "pacenote", "strava", "tcx", "gpx"]
DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True)
class Options:
    """What a file may leave unsaid. None of these overrides what it does say."""

    sport: Sport | None = None
    distance_unit: Literal["km", "mi"] | None = None
    date_order: DateOrder | None = None
    timezone: str | None = None  # of times without one; the athlete's by default


def _in_utc(instant: datetime) -> datetime:
    if not 1970 <= instant.year < 2200:
        raise ValueError(f"the year {instant.year} cannot be right")
    return instant.astimezone(UTC) if instant.tzinfo else instant.replace(tzinfo=UTC)


def _title(text: str | None) -> str | None:
    printable = "".join(c for c in text or "" if c != "\0" and not "\ud800" <= c <= "\udfff")
    return " ".join(printable.split())[: 2 * QUOTE_LIMIT] or None


def _between(low: float, high: float) -> AfterValidator:
    """Devices write 0 or a placeholder for what they did not measure. That is missing, not zero."""
    return AfterValidator(lambda value: value if value is not None and low < value <= high else None)


Amount = Annotated[float, Field(ge=0, le=1e9)]
HeartRate = Annotated[float | None, _between(20, 250)]
Reading = Annotated[float | None, _between(0, 5000)]


class Record(BaseModel):
    model_config = ConfigDict(arbitrary_types_allowed=True, frozen=True)


class Lap(Record):
    start_s: float
    moving_s: Amount
    elapsed_s: Amount | None = None
    distance_m: Amount | None = None
    avg_hr: HeartRate = None
    avg_power_w: Reading = None
    automatic: bool = False  # ended by an auto-lap setting, so it says nothing about the session's shape
    step: int | None = None  # the workout step that the device was on


class ActivityRecord(Record):
    """One source's account of one session."""

    format: Format
    source_id: str | None = None
    sport: Sport
    sport_guessed: bool = False
    name: Annotated[str | None, AfterValidator(_title)] = None
    start_utc: Annotated[datetime, AfterValidator(_in_utc)]
    local_date: date | None = None
    moving_s: Annotated[float, Field(gt=0, le=1e9)]
    elapsed_s: Amount | None = None
    distance_m: Annotated[Amount | None, _between(0, 1e9)] = None
    elevation_gain_m: Annotated[float | None, _between(-1, 1e5)] = None
    avg_hr: HeartRate = None
    max_hr: HeartRate = None
    hr_coverage: Annotated[float | None, _between(0, 1)] = None
    avg_power_w: Reading = None
    normalized_power_w: Reading = None
    avg_cadence: Reading = None
    load: Annotated[float | None, _between(-1, 1e5)] = None
    is_race: bool = False
    damaged: bool = False
    laps: list[Lap] = []
    channels: list[Channel] = []
    streams: Streams | None = Field(default=None, exclude=True)

    def content(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def fingerprint(self) -> str:
        """Equal for the same account, however its file was named, packed or re-saved."""
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()


class ProfileRecord(Record):
    born: date | None = None
    sex: Sex | None = None


class GoalRecord(Record):
    name: Annotated[str, Field(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f]+$")]
    race_date: date
    distance_m: Annotated[Amount, Field(gt=0)]
    time_s: Annotated[Amount, Field(gt=0)] | None = None


class ThresholdRecord(Record):
    kind: ThresholdKind
    since: date
    value: Annotated[Amount, Field(gt=0)]


@dataclass(frozen=True)
class Unreadable:
    """A row or part that is left out while the rest of its file goes in."""

    place: str
    reason: str

    @classmethod
    def because(cls, place: str, error: InputError | ValidationError) -> "Unreadable":
        return cls(place, explain(error) if isinstance(error, ValidationError) else str(error))


Item = ActivityRecord | ProfileRecord | GoalRecord | ThresholdRecord | Unreadable
