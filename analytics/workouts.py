"""A planned workout, whatever format it came in: a flat list of steps, each with a length and a target."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from analytics.errors import InputError
from analytics.sports import Sport

StepKind = Literal["warmup", "work", "recovery", "cooldown"]
Metric = Literal["power", "pace", "heart_rate", "cadence"]

MOST_STEPS = 500
LONGEST_S = 48 * 3600
TEXT_LIMIT = 500


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Target(_Value):
    """A range, with `low` the easier end: a pace is held as a speed.

    `scale` says what the ends are: fractions of threshold; watts, m/s, bpm or rpm; or fractions of
    maximum heart rate. Without a `metric`, they are of power on a ride and of pace otherwise.
    A ramp moves from one end to the other over its step.
    """

    metric: Metric | None = None
    scale: Literal["threshold", "absolute", "max_hr"] = "threshold"
    low: float = Field(ge=0, le=5000)
    high: float = Field(ge=0, le=5000)
    ramp: Literal["up", "down"] | None = None
    zone: int | None = None  # the zone that the plan named, whose usual bounds `low` and `high` are
    zone_to: int | None = None  # the higher one, if it named a range of zones

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low > self.high:
            raise ValueError("a target's low end is above its high end")
        if self.scale == "absolute" and self.metric is None:
            raise ValueError("an absolute target needs a metric")
        return self


class Step(_Value):
    """With neither `seconds` nor `metres` it is open, and lasts until the athlete moves on."""

    name: Annotated[str, Field(max_length=TEXT_LIMIT)] | None = None
    kind: StepKind | None = None  # where the plan does not say, its place and target decide
    seconds: Annotated[float, Field(gt=0, le=LONGEST_S)] | None = None
    metres: Annotated[float, Field(gt=0, le=1e6)] | None = None
    target: Target | None = None
    cadence: Target | None = None
    number: int | None = None  # by which a device's laps name it; all rounds of a repeat share one


class Workout(_Value):
    name: Annotated[str, Field(max_length=TEXT_LIMIT)] | None = None
    description: Annotated[str, Field(max_length=TEXT_LIMIT)] | None = None
    sport: Sport | None = None
    ftp_w: Annotated[float, Field(gt=0, le=5000)] | None = None  # that the plan was written for
    steps: tuple[Step, ...] = Field(min_length=1, max_length=MOST_STEPS)


@dataclass(frozen=True)
class Repeat:
    times: int
    blocks: Sequence["Step | Repeat"]


def flatten(blocks: Sequence[Step | Repeat]) -> tuple[Step, ...]:
    """Writes repeats out. Steps are numbered as in a FIT workout, where a repeat takes a number too."""
    steps, _ = _written_out(blocks, 0)
    return tuple(steps)


def _written_out(blocks: Sequence[Step | Repeat], number: int) -> tuple[list[Step], int]:
    steps: list[Step] = []
    for block in blocks:
        if isinstance(block, Repeat):
            once, number = _written_out(block.blocks, number)
            times = block.times
        else:
            once, times = [block.model_copy(update={"number": number})], 1
        if len(steps) + times * len(once) > MOST_STEPS:
            raise InputError(f"it has more than {MOST_STEPS} steps with its repeats written out. Split it.")
        steps += once * times
        number += 1
    return steps, number
