"""The lengths and targets that typed tokens stand for."""

import re

from analytics.errors import InputError
from analytics.quantities import NUMBER, parse_distance, parse_duration, parse_pace
from analytics.sports import Sport
from analytics.workouts import Metric, Target
from analytics.zones import zone_target
from importers.plans import parts
from importers.plans.tokens import CLOCK, MAX_HR, PACE_TIME, Token

_ABSOLUTE: dict[str, Metric] = {"watts": "power", "bpm": "heart_rate", "cadence": "cadence"}
_METRIC_WORDS: dict[Metric, str] = {"heart_rate": "hr|heart", "pace": "pace", "power": "ftp|cp|power"}
_SECONDS_PER = {"h": 3600, "m": 60, "'": 60, "s": 1, '"': 1}


def amount_of(text: str) -> float:
    """The first number, with a comma read as it is in any distance."""
    digits = re.findall(NUMBER, text)[0]
    return parse_duration(f"{digits}s")


def seconds_of(text: str) -> float:
    if clock := re.match(CLOCK, text):
        return parse_duration(clock[0])
    seconds, per = 0.0, 1.0
    for digits, unit in re.findall(rf"({NUMBER})[ -]?([hms'\"]?)", text.replace("''", '"')):
        per = _SECONDS_PER.get(unit, per / 60)  # "1h30" and "1'30" go on in the next smaller unit
        seconds += amount_of(digits) * per
    return round(seconds, 2)


def metres_of(text: str) -> float:
    return parse_distance(text).metres


def target_of(token: Token, sport: Sport | None, *, ramp: bool) -> Target:
    ramp = ramp or bool(re.search("->|→", token.text))
    if token.kind == "zone":
        return _zones(token.text, sport, ramp)
    if token.kind in ("pace", "speed"):
        speeds = _speeds(token)
        return parts.target(speeds[0], speeds[-1], "pace", "absolute", ramp=ramp)
    ends = [amount_of(digits) for digits in re.findall(NUMBER, token.text)]
    if not any(ends):
        raise InputError("the target is zero. Leave it out, or write rest.")
    if token.kind in _ABSOLUTE:
        return parts.target(ends[0], ends[-1], _ABSOLUTE[token.kind], "absolute", ramp=ramp)
    scale: parts.Scale = "max_hr" if re.search(MAX_HR, token.text) else "threshold"
    if re.search(r"(?:%|cent) ?(?:of )?(?:hr|heart ?rate)$", token.text):
        raise InputError(
            "a percentage of heart rate may be of threshold or of maximum. Write % LTHR or % max HR."
        )
    return parts.target(ends[0] / 100, ends[-1] / 100, _metric_in(token.text), scale, ramp=ramp)


def _metric_in(text: str) -> Metric | None:
    found = (
        metric for metric, words in _METRIC_WORDS.items() if re.search(words, text.replace("threshold", ""))
    )
    return next(found, None)


def _zones(text: str, sport: Sport | None, ramp: bool) -> Target:
    first, *others = (zone_target(int(zone), _metric_in(text), sport) for zone in re.findall(r"\d", text))
    if not others:
        return first
    last = others[0]
    start, end = (first.low, last.high) if first.low <= last.low else (first.high, last.low)
    lower, higher = sorted((first.zone or 0, last.zone or 0))
    return parts.target(start, end, first.metric, ramp=ramp).model_copy(
        update={"zone": lower, "zone_to": higher}
    )


def _speeds(token: Token) -> list[float]:
    """In m/s. The first end of a range takes the unit of the second, unless it has its own."""
    ends = re.split(r" ?(?:->|→|-|to) ?", token.text)
    amount = NUMBER if token.kind == "speed" else PACE_TIME
    split = [re.findall(rf"({amount})(?: ?min)?(.*)", end)[0] for end in ends]
    speeds = []
    for digits, unit in split:
        if token.kind == "pace":
            digits = digits.replace("'", ":").rstrip('"') if re.search("[:']", digits) else f"{digits}:00"
        speeds.append(1000 / parse_pace(digits + (unit or split[-1][1]), "metric").s_per_km)
    return speeds
