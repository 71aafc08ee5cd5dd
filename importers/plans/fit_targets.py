"""What the numbers in a FIT workout step mean."""

from analytics.sports import Sport
from analytics.workouts import Metric, Target
from analytics.zones import zone_target
from importers.fit_messages import Message, number
from importers.plans import parts

# In the FIT profile, values up to these are percentages, and those above are watts or bpm plus the offset.
_WATTS_OFFSET, _BPM_OFFSET = 1000, 100
_LOWEST_TARGET_BPM = 90
_METRICS: dict[str, Metric] = {"power": "power", "speed": "pace", "heart": "heart_rate", "cadence": "cadence"}
# Seconds, and a percentage of FTP that no plan asks for that long.
_BEYOND_ANYONE = ((600, 125), (180, 160), (60, 300))
_BRISK_MPS = 6


def length_of(message: Message) -> tuple[float | None, float | None]:
    """Seconds and metres. A step that ends on calories or a heart rate has neither, so it is open."""
    by, amount = message.get("duration_type"), number(message, "duration_value")
    if amount and by in ("time", "repetition_time", "time_only"):
        return amount / 1000, None
    return None, amount / 100 if amount and by == "distance" else None


def in_plain_watts(messages: list[Message]) -> bool:
    """Garmin devices copy steps into an activity with plain watts, where the profile says percent."""
    powered = [each for each in messages if _metric(each, "") == "power" and any(_ends(each, ""))]
    if any(max(_ends(each, "")) >= _WATTS_OFFSET for each in powered):
        return False
    return any(number(each, "target_value") or _too_high_for_percent(each) for each in powered)


def targets_of(message: Message, sport: Sport | None, *, plain_watts: bool) -> list[Target | None]:
    return [_target(message, prefix, sport, plain_watts) for prefix in ("", "secondary_")]


def _target(message: Message, prefix: str, sport: Sport | None, plain_watts: bool) -> Target | None:
    metric, (low, high) = _metric(message, prefix), _ends(message, prefix)
    if metric is None:
        return None
    if not high:
        # Speed and cadence zones are the athlete's own, with no usual bounds.
        if metric in ("power", "heart_rate") and (zone := number(message, f"{prefix}target_value")):
            return zone_target(int(zone), metric, sport, of_max_hr=metric == "heart_rate")
        return None
    if metric == "power":
        return _power(low, high, plain_watts)
    if metric == "heart_rate":
        return _heart_rate(low, high)
    per = 1000 if metric == "pace" else 1
    return parts.target(low / per, high / per, metric, "absolute")


def _power(low: float, high: float, plain_watts: bool) -> Target:
    if plain_watts:
        return parts.target(low, high, "power", "absolute")
    if high >= _WATTS_OFFSET:
        return parts.target(max(low - _WATTS_OFFSET, 0), high - _WATTS_OFFSET, "power", "absolute")
    return parts.target(low / 100, high / 100, "power")


def _heart_rate(low: float, high: float) -> Target:
    if high <= _BPM_OFFSET:
        return parts.target(low / 100, high / 100, "heart_rate", "max_hr")
    offset = _BPM_OFFSET if high - _BPM_OFFSET >= _LOWEST_TARGET_BPM else 0  # else it is plain bpm
    return parts.target(max(low - offset, 0), high - offset, "heart_rate", "absolute")


def _metric(message: Message, prefix: str) -> Metric | None:
    """Types such as power_3s and heart_rate_lap differ only in what the screen averages."""
    return _METRICS.get(str(message.get(f"{prefix}target_type")).partition("_")[0])


def _ends(message: Message, prefix: str) -> list[float]:
    """Sorted, since Wahoo swaps them."""
    given = [number(message, f"{prefix}custom_target_value_{end}") for end in ("low", "high")]
    ends = sorted(end for end in given if end is not None) or [0]
    return [ends[0], ends[-1]]


def _too_high_for_percent(message: Message) -> bool:
    seconds, metres = length_of(message)
    lasts_s, middle = seconds or (metres or 0) / _BRISK_MPS, sum(_ends(message, "")) / 2
    return any(lasts_s >= span_s and middle > percent for span_s, percent in _BEYOND_ANYONE)
