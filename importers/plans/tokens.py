"""Cuts typed steps into their words, numbers and marks."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from analytics.errors import InputError
from analytics.quantities import NUMBER
from importers.plans.parts import quoted

EXAMPLE = "10min 55%, 3x(10min 88%, 5min 50%)"

_MARKS = str.maketrans("×*–—−′’‘″“”[]{}", "xx---'''\"\"\"()()")
_END = r"(?![a-z])"
_TO = r" ?(?:->|→|-|to) ?"
CLOCK = r"\d{1,3}(?::[0-5]\d){1,2}(?!\d)"
PACE_TIME = r"\d{1,2}(?:[:'][0-5]\d\"?)?"
_KM, _MILE = r"kilomet(?:er|re)s?|kms?|k", r"miles?|mi"
_PER = rf"(?: ?min)?(?: ?/ ?| per )(?:{_KM}|{_MILE}|(?:100|500) ?(?:m|yd)){_END}"
# The 30 of "1h30", unless it begins something else, as the 55 of "1h 55%" does.
_SIXTY = r"[0-5]\d(?![\d:]|\.\d| ?(?:-|to) ?\d| ?(?:[%x]|per|bpm|rpm|spm|watt|km|mi|mph|sec|[wksm]\b))"
_HOURS = rf"{NUMBER}[ -]?(?:hours?|hrs?|h){_END}"
_MINUTES = rf"{NUMBER}[ -]?(?:(?:minutes?|mins?|mn){_END}|'(?!'))"
_SECONDS = rf"{NUMBER}[ -]?(?:(?:seconds?|secs?|s){_END}|\"|'')"
_HEART = r"hr|heart ?rate"
MAX_HR = rf"max(?:imum)? ?(?:{_HEART})|hr ?max|mhr"
_OF = rf"(?: ?(?:of )?(?:{MAX_HR}|(?:threshold )?(?:{_HEART}|pace|power)|lthr|ftp|cp|threshold){_END})?"
_Z, _ZONE_OF = r"z(?:one)? ?", rf"(?:{_HEART}|pace|power)"


def _range(amount: str, unit: str) -> str:
    return rf"(?:{amount}(?:{unit})?{_TO})?{amount}(?:{unit})"


# The first that matches wins.
_PATTERNS = {
    "space": r" +|[~:]",
    "pace": _range(PACE_TIME, _PER),
    "speed": _range(NUMBER, rf" ?(?:km/h|kph|kmh|mph|m/s){_END}"),
    "percent": _range(NUMBER, " ?(?:%|per ?cent)") + _OF,
    "watts": _range(NUMBER, rf" ?(?:watts?|w(?!/)){_END}") + rf"|{_range(NUMBER, 'w(?=/ ?[0-9])')}",
    "bpm": _range(NUMBER, rf" ?bpm{_END}") + rf"|hr ?\d{{2,3}}(?:{_TO}\d{{2,3}})?(?: ?bpm)?",
    "cadence": _range(NUMBER, rf" ?(?:rpm|spm){_END}"),
    "zone": rf"(?:{_ZONE_OF} ?)?{_Z}\d(?:(?:{_TO}(?:{_Z})?|/z)\d(?![\d:a-z]))?(?!\d)"
    rf"(?: {_ZONE_OF}{_END})?",
    "effort": r"(?:\d+ ?k|mile|half(?: marathon)?|marathon|race) (?:race )?(?:pace|effort)|vo2(?: ?max)?",
    "times": rf"\d+ ?(?:x|times|(?:sets|reps|rounds)(?: of)?){_END}",
    "times_after": r"x ?\d+(?![\d:]|[.]\d)",
    "time": rf"{_HOURS}(?: ?(?:{_MINUTES}|[0-5]?\dm{_END}|{_SIXTY}))?(?: ?{_SECONDS})?"
    rf"|{_MINUTES}(?: ?{_SECONDS}|{_SIXTY})?|\d\d?m{_SECONDS}|{_SECONDS}|{CLOCK}(?: ?mins?{_END})?",
    "distance": rf"{NUMBER}[ -]?(?:{_KM}|{_MILE}|met(?:er|re)s?|yards?|yds?){_END}",
    "m": rf"{NUMBER} ?m{_END}",
    "open": r"\(",
    "close": r"\)",
    "line": r"\n",
    "comma": rf"[,;+]|\.(?!\d)|->|→|(?:and then|then|followed by){_END}",
    "join": rf"w/|/|(?:with|and){_END}",
    "word": r"(?:warm|cool)[ -]?(?:up|down)|sweet[ -]?spot|all[ -]out"
    r"|main set|free ?ride|lap button|@|[^\W\d_]+",
    "dash": r"-(?= )",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))

LENGTHS = {"time", "distance", "m"}
TARGETS = {"pace", "speed", "percent", "watts", "bpm", "cadence", "zone"}


class Token(NamedTuple):
    kind: str
    text: str


def tokens_of(text: str) -> list[Token]:
    plain = unicodedata.normalize("NFKC", text.translate(_MARKS)).lower()
    tidy = "\n".join(" ".join(line.split()) for line in plain.splitlines())
    return _without_asides(list(_scanned(tidy)))


def _scanned(text: str) -> Iterator[Token]:
    position = 0
    while position < len(text):
        if not (found := _TOKEN.match(text, position)):
            raise _unreadable(re.split(r"[\s,()]", text[position:], maxsplit=1)[0])
        if found.lastgroup not in ("space", "dash"):
            yield Token(str(found.lastgroup), found[0])
        position = found.end()


def one_sided(limit: str) -> str:
    return f"{quoted(limit)} gives only one end of a target. Write a range, such as 120-140bpm."


def _unreadable(piece: str) -> InputError:
    if not piece.isprintable():
        return InputError(f"it holds a hidden character, in {piece[:20]!a}. Type that part again.")
    if re.fullmatch(r"[\d.]+(?:[-/][\d.]+)?", piece):
        return InputError(f"{quoted(piece)} has no unit. Add one, such as min, s, km, %, W or bpm.")
    if re.match(rf"{NUMBER}-\d", piece):
        return InputError(f"{quoted(piece)} is a range, which only a target can be. Choose one number.")
    if piece.startswith(("<", ">", "≤", "≥")):
        return InputError(one_sided(piece))
    return InputError(f"{quoted(piece)} is not a length or a target. Write steps like {EXAMPLE}.")


def _without_asides(tokens: list[Token]) -> list[Token]:
    """Brackets around no length, as in "10min (88%)", group nothing."""
    kept: list[Token] = []
    opened = None
    for token in tokens:
        if token.kind == "close" and opened is not None and opened < len(kept) - 1:
            del kept[opened]
        else:
            kept.append(token)
        if token.kind == "open":
            opened = len(kept) - 1
        elif token.kind not in TARGETS | {"word", "effort"}:
            opened = None
    return kept
