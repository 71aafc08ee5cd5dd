"""One activity, as a line and as data."""

from datetime import date, datetime

from pydantic import BaseModel, ConfigDict

from analytics.classing import Kind
from analytics.figures import Formatter
from analytics.lines import Line, Quoted, dated, joined, line
from analytics.matching import timer_left_running
from analytics.sports import WORDS, Sport
from store.tables import Activity
from store.tables.activities import Flag

_FLAGS: dict[Flag, str] = {
    "day_only": "time of day unknown",
    "damaged": "from a damaged file",
    "sport_guessed": "sport guessed from its speed",
    "duplicate": "a second recording, not counted",
    "impossible_speed": "impossibly fast, not counted",
}


class ActivitySummary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    name: str | None
    sport: Sport
    kind: Kind | None
    start_utc: datetime
    local_date: date
    distance_m: float | None
    moving_s: float
    elapsed_s: float | None
    elevation_gain_m: float | None
    avg_hr: float | None
    avg_power_w: float | None
    flags: list[Flag]


def summaries(activities: list[Activity]) -> list[ActivitySummary]:
    return [ActivitySummary.model_validate(activity) for activity in activities]


def activity_line(activity: Activity, say: Formatter, *, climb: bool = False) -> Line:
    """ "Sunday 19 October (3 days ago): easy run “Morning Run”, 10.9 km in 52:10 at 4:47/km." """
    what = joined([_label(activity), Quoted(activity.name) if activity.name else None], " ")
    gained = activity.elevation_gain_m if climb else None
    details = [
        what,
        _size(activity, say),
        line("{} of climbing", say.elevation(gained)) if gained is not None else None,
        say.power(activity.avg_power_w) if activity.avg_power_w else None,
        say.heart_rate(activity.avg_hr) if activity.avg_hr else None,
        "timer probably left running" if timer_left_running(activity) else None,
        *(_FLAGS[flag] for flag in activity.flags),
    ]
    return line("{}: {}.", dated(say, activity.local_date), joined(details))


def _label(activity: Activity) -> str:
    noun = WORDS[activity.sport].one
    match activity.kind:
        case "race":
            return f"{noun} ({'likely a race' if activity.kind_basis == 'pace' else 'race'})"
        case "workout":
            return f"{noun} (workout)"
    return f"{activity.kind} {noun}" if activity.kind else noun


def _size(activity: Activity, say: Formatter) -> Line:
    if not activity.distance_m:
        return line("{}", say.hours(activity.moving_s))
    return line(
        "{} in {} at {}",
        say.distance(activity.distance_m, activity.sport),
        say.duration(activity.moving_s),
        say.rate(activity.distance_m / activity.moving_s, activity.sport),
    )
