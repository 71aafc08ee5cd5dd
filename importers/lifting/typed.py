"""Sets as a lifter types them: "bench 85x8x3, pull ups 3x10 +10kg"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from analytics.errors import InputError
from analytics.lift_names import is_assisted, is_bodyweight, is_compound, words_of
from analytics.lifting import HEAVIEST_KG
from analytics.lines import defuse
from analytics.units import KG_PER, Units
from store.names import clean_name

MOST_CHARACTERS = 2000
MOST_SETS = 20
MOST_REPS = 200
_HOW = "Write WEIGHTxREPSxSETS, such as 85x8x3, or SETSxREPS @ WEIGHT, such as 3x8 @ 85kg."
_UNLOADED = {"crunch", "plank", "burpee", "hanging", "rollout", "wheel", "air", "jump"}

# After a digit, a comma and one or two digits are decimals: "82,5x5". See `_spelled` for the exceptions.
_WEIGHT = r"(?:bw ?)?(?:[+-] ?)?\d+(?:\.\d\d?|,(?:[27]5|50|\d))?(?: ?(?:kg|lb))?|bw"
_REPS = r"\d+(?:/\d+)*"
_END = r"(?![\w@/:%-]|\.\d|,\d| ?[x@])"
_FORMS = [
    re.compile(form + rf"(?: ?@? ?rpe ?(?P<rpe>\d+(?:[.,]5)?))?{_END}")
    for form in (
        rf"(?:(?P<sets>\d+)x)?(?P<reps>{_REPS})(?: reps?)? ?@ ?(?P<weight>{_WEIGHT})",
        rf"(?P<sets>\d+)x(?P<reps>\d+)(?:x| ?)(?P<weight>(?=[+-]|bw|[\d.,]+ ?(?:kg|lb))(?<!\d)(?:{_WEIGHT}))",
        rf"(?P<weight>{_WEIGHT}) (?:for )?(?P<sets>\d+)x(?P<reps>\d+)",
        r"(?:(?P<sets>\d+)x)?(?P<seconds>\d+:[0-5]\d|\d+ ?(?:s|secs?|seconds|mins?))",
        rf"(?P<weight>{_WEIGHT})(?:x| for )(?P<reps>{_REPS})(?: reps?)?(?:x(?P<sets>\d+)(?: sets?)?)?",
        rf"x?(?P<reps>{_REPS})(?: reps?)?",
    )
]
_SEPARATOR = re.compile(r"(?:[\s,;.:]|\b(?:and|then)\b)*")
_NAME = re.compile(r"(?:\"[^\"]+\"|[^\W\d_][^\d,;:\n@+]*?)(?=[\s:,]*(?:[\d+@]|-\d|\bx\d|\bbw|[,;\n]|$))")


@dataclass(frozen=True)
class TypedSet:
    exercise: str
    reps: int | None
    weight_kg: float
    duration_s: float | None = None
    rpe: float | None = None


def parse_sets(text: str, units: Units, *, as_logged: bool = False) -> list[TypedSet]:
    """A weight without a unit takes the one stated for that exercise, else the athlete's.

    `as_logged` lets an impossible weight through, so that a mistyped set can be named.
    """
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"That is over {MOST_CHARACTERS:,} characters. Log it in parts.")
    sets = [each for name, groups in _exercises(_spelled(text)) for each in _sets(name, groups, units)]
    if not sets:
        raise InputError(f"Name an exercise and its sets. {_HOW}")
    if not as_logged and (heavy := next((each for each in sets if abs(each.weight_kg) > HEAVIEST_KG), None)):
        raise InputError(f"The weight for “{defuse(heavy.exercise)}” cannot be right. {_HOW}")
    return sets


def _spelled(text: str) -> str:
    """One spelling of each sign and unit. Names keep their letters."""
    text = re.sub(r"[^\S\n]+", " ", text.lower())
    for pattern, plain in {
        r"(?<=\d) ?(?:kilo(?:gram)?s?|kgs?)(?![a-wyz])": "kg",
        r"(?<=\d) ?(?:pounds?|lbs?|#)(?![a-wyz])": "lb",
        r"(?:(?<=\d)|(?<=kg)|(?<=lb)|(?<=bw)) ?(?:[x×*]|sets? of|sets? x) ?(?=[\d+])": "x",
        r"(?:(?<=\d)|(?<=reps)) (?:at|with) (?=[\d+-]|bw)": " @ ",
    }.items():
        text = re.sub(pattern, plain, text)
    # Reps are whole, so a comma after them starts the next set: "100x5,105x5", or lists them: "85x8,8,6".
    text = re.sub(r"(?<=x)\d+(?:, ?\d+(?![\d.x@:]|,\dx| ?(?:kg|lb|@)))+", _listed, text)
    text = re.sub(r"(?<=[a-z] )\d+(?:,\d+){2,}(?![\d.x])", _listed, text)
    return re.sub(r"(x[\d/]+),(?!\d\d?(?:kg|lb)(?!x))", r"\1, ", text)


def _listed(found: re.Match[str]) -> str:
    return re.sub(", ?", "/", found[0])


def _exercises(text: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    at = _past_separator(text, 0)
    while at < len(text):
        name = _NAME.match(text, at)
        if name is None:
            raise InputError(
                f"Start with the exercise's name, as in “bench 85x8x3”, not “{_near(text, at)}”."
            )
        groups, at = [], _past_separator(text, name.end())
        while group := next(filter(None, (form.match(text, at) for form in _FORMS)), None):
            groups.append(group)
            at = _past_separator(text, group.end())
        if at < len(text) and not _NAME.match(text, at):
            raise InputError(f"“{_near(text, at)}” cannot be read. {_HOW}")
        if not groups:
            raise InputError(f"“{_near(name[0], 0)}” has no sets. {_HOW}")
        yield clean_name(name[0].strip(' "-')), groups


def _past_separator(text: str, at: int) -> int:
    found = _SEPARATOR.match(text, at)
    return found.end() if found else at


def _near(text: str, at: int) -> str:
    return defuse(text[at : at + 30])


def _sets(name: str, groups: list[re.Match[str]], units: Units) -> Iterator[TypedSet]:
    stated = re.findall("kg|lb", " ".join(group[0] for group in groups))
    unit = stated[0] if stated else "kg" if units == "metric" else "lb"
    for group in groups:
        parts = _understood(name, group)
        unit = next(iter(re.findall("kg|lb", group[0])), unit)
        rpe = float(parts["rpe"].replace(",", ".")) if "rpe" in parts else None
        reps = [int(each) for each in parts["reps"].split("/")] if "reps" in parts else []
        times, weight_kg = int(parts.get("sets", 1)), _weight_kg(name, parts.get("weight", "bw"), unit)
        _check(group[0], reps, times, rpe)
        timed = [TypedSet(name, None, 0, _seconds(parts["seconds"]), rpe)] if "seconds" in parts else []
        yield from (timed or [TypedSet(name, each, weight_kg, None, rpe) for each in reps]) * times


def _understood(name: str, group: re.Match[str]) -> dict[str, str]:
    """Settles what bare numbers mean, or asks."""
    parts = {key: value for key, value in group.groupdict().items() if value}
    own_body = is_bodyweight(name) or is_assisted(name) or not _UNLOADED.isdisjoint(words_of(name))
    weight, reps = parts.get("weight"), parts.get("reps")
    if int(parts.get("sets", 0)) > MOST_SETS and "@" in group[0]:
        raise InputError(f"In “{group[0]}”, what follows @ is read as the weight. For effort, write rpe 8.")
    if weight is None and reps and not own_body:
        raise InputError(f"“{group[0]}” has no weight. {_HOW} For none, write @ bw.")
    if not (weight and weight.isdecimal() and group.start("weight") < group.start("reps")):
        return parts
    if "sets" not in parts and int(weight) <= 10 and reps and reps.isdecimal():
        if own_body and int(weight) and not is_assisted(name):
            return {key: value for key, value in parts.items() if key != "weight"} | {"sets": weight}
        if 0 < int(weight) <= (10 if is_compound(name) else 6):
            raise InputError(
                f"“{group[0]}” may be sets and reps, or a weight and reps. Write {weight}x{reps} @ WEIGHT, "
                f"{weight}x{reps} @ bw, or the weight with its unit."
            )
    if own_body and "sets" not in parts and int(weight) > 10 and not is_assisted(name):
        raise InputError(f"“{group[0]}” may be reps or added weight. Write SETSxREPS, or +{weight}x{reps}.")
    if 0 < int(weight) <= 6 and int(parts.get("sets", 0)) > 6:
        raise InputError(f"The order in “{group[0]}” is unclear. {_HOW}")
    return parts


def _weight_kg(name: str, text: str, unit: str) -> float:
    number = re.search(r"[\d.,]+", text)
    kg = float(number[0].replace(",", ".")) * KG_PER[unit] if number else 0
    if "-" not in text or is_assisted(name):
        return kg
    if not is_bodyweight(name):
        raise InputError(f"“{text}” is below zero, which only an assisted lift can be. {_HOW}")
    return -kg


def _seconds(text: str) -> float:
    first, *rest = map(int, re.findall(r"\d+", text))
    return 60 * first + sum(rest) if rest or "m" in text else first


def _check(text: str, reps: list[int], sets: int, rpe: float | None) -> None:
    for wrong, what in (
        (not 1 <= sets <= MOST_SETS or (sets > 1 and len(reps) > 1), "number of sets"),
        (any(not 1 <= each <= MOST_REPS for each in reps), "number of reps"),
        (rpe is not None and not 1 <= rpe <= 10, "RPE"),
    ):
        if wrong:
            raise InputError(f"The {what} in “{text[:30]}” cannot be right. {_HOW}")
