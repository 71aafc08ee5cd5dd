"""Checked pieces of a workout, so that every format refuses the same things in the same words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from analytics.errors import InputError
from analytics.sports import Sport
from analytics.workouts import (
    LONGEST_S,
    MOST_STEPS,
    TEXT_LIMIT,
    Metric,
    Repeat,
    Step,
    StepKind,
    Target,
    Workout,
    flatten,
)
from store.names import storable

Block = Step | Repeat
Scale = Literal["threshold", "absolute", "max_hr"]

DEEPEST = 10
_HIGHEST_SHARE = 10
_HIGHEST: dict[Metric | None, tuple[float, str]] = {
    "power": (3000, "W"),
    "pace": (30, "m/s"),
    "heart_rate": (250, "bpm"),
    "cadence": (300, "a minute"),
}


@contextmanager
def at(place: str) -> Iterator[None]:
    """Says where in the plan a fault lies."""
    try:
        yield
    except InputError as error:
        raise InputError(f"in {place}, {error}") from None


def quoted(value: object) -> str:
    text = " ".join(str(value).split())
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def words(value: object) -> str | None:
    if not isinstance(value, str):
        return None
    return " ".join(storable(value[: 10 * TEXT_LIMIT]).split())[:TEXT_LIMIT] or None


def target(
    start: float, end: float, metric: Metric | None, scale: Scale = "threshold", *, ramp: bool = False
) -> Target:
    """From ends in either order. A ramp runs from `start` to `end`."""
    highest, unit = _HIGHEST[metric] if scale == "absolute" else (_HIGHEST_SHARE, "")
    for value in (start, end):
        if not 0 <= value <= highest:
            shown = f"{value:g} {unit}" if unit else f"{value * 100:g}%"
            raise InputError(f"a target of {shown} is out of range. Check the number and its unit.")
    slope: Literal["up", "down"] = "up" if start < end else "down"
    low, high = sorted((start, end))
    return Target(metric=metric, scale=scale, low=low, high=high, ramp=slope if ramp and low < high else None)


def step(
    *,
    seconds: float | None = None,
    metres: float | None = None,
    targets: Sequence[Target | None] = (),
    kind: StepKind | None = None,
    name: object = None,
) -> Step:
    """Of several targets, the first that is not a cadence is the one to be judged on."""
    if seconds is not None and not 0 < seconds <= LONGEST_S:
        raise InputError(
            f"a step lasts {seconds:g} s. Give it a time above zero, up to {LONGEST_S // 3600} h."
        )
    if metres is not None and not 0 < metres <= 1e6:
        raise InputError(f"a step covers {metres:g} m. Give it a distance above zero, up to 1,000 km.")
    given = [each for each in targets if each and each.high > 0]  # writers put 0 for "no target"
    return Step(
        name=words(name),
        kind=kind,
        seconds=seconds,
        metres=metres,
        target=next((each for each in given if each.metric != "cadence"), None),
        cadence=next((each for each in given if each.metric == "cadence"), None),
    )


def repeat(times: float, blocks: Sequence[Block]) -> Repeat:
    if not 1 <= times <= MOST_STEPS or times != int(times):
        raise InputError(f"a repeat has {times:g} rounds. Give a whole number from 1 to {MOST_STEPS}.")
    if not blocks:
        raise InputError("a repeat has no steps. Give it some, or remove it.")
    return Repeat(int(times), blocks)


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise InputError(f"it is nested more than {DEEPEST} deep. Write it with fewer levels.")


def workout(
    blocks: Sequence[Block],
    *,
    name: object = None,
    description: object = None,
    sport: Sport | None = None,
    ftp_w: float | None = None,
) -> Workout:
    steps = flatten(blocks)
    if not steps:
        raise InputError("it has no steps. Give at least one, such as 30min 65%.")
    if sum(each.seconds or 0 for each in steps) > LONGEST_S:
        raise InputError(f"it lasts more than {LONGEST_S // 3600} hours. Check its times and repeats.")
    usable_ftp_w = ftp_w if ftp_w and 0 < ftp_w <= _HIGHEST["power"][0] else None
    return Workout(
        name=words(name), description=words(description), sport=sport, ftp_w=usable_ftp_w, steps=steps
    )
