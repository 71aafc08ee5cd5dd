"""What a plan says about the part that each step plays. Where it says nothing, the kind stays empty."""

import re
from collections.abc import Sequence

from analytics.sports import Sport
from analytics.workouts import Repeat, Step, StepKind, Target
from importers.plans.parts import Block

_LABELS: dict[StepKind, str] = {
    "warmup": r"warm[ _-]?up",
    "cooldown": r"(?:cool|warm)[ _-]?down",
    "recovery": r"rest|recover|recovery",
    "work": r"work|interval",
}
# From these shares of threshold on, the easier half of an interval is no recovery.
_HARD_POWER, _HARD_OTHERWISE = 0.8, 0.92


def kind_of(label: object, name: object = None) -> StepKind | None:
    """A label such as "active" says nothing, but then a name such as "Warm up 2" may."""
    for kind, pattern in _LABELS.items():
        if isinstance(label, str) and re.fullmatch(pattern, label.strip(), re.IGNORECASE):
            return kind
    for kind, pattern in _LABELS.items():
        # "Recovery ride" and "Sprint, no rest" name no recovery.
        form = rf"(?:\w+ )?(?:{pattern})" if kind in ("warmup", "cooldown") else f"(?:{pattern})"
        if isinstance(name, str) and re.fullmatch(rf"{form} ?\d*", name.strip(), re.IGNORECASE):
            return kind
    return None


def with_halves(blocks: Sequence[Block], sport: Sport | None) -> list[Block]:
    """Marks the two halves of every repeat as work and recovery, or as neither in over-unders."""
    return [
        Repeat(block.times, _halves(with_halves(block.blocks, sport), sport))
        if isinstance(block, Repeat)
        else block
        for block in blocks
    ]


def _halves(blocks: list[Block], sport: Sport | None) -> list[Block]:
    steps = [each for each in blocks if isinstance(each, Step) and each.kind not in ("warmup", "cooldown")]
    if not len(steps) == len(blocks) == 2:
        return blocks
    on, off = sorted(steps, key=lambda each: each.kind == "recovery")
    if on.kind == "recovery" or off.kind == "work":
        return blocks
    if on.target and off.target and _alike(on.target, off.target):
        rests = _is_rest(off.target, on.target, sport)
    elif off.kind == "recovery":
        rests = True
    else:
        return blocks
    return [
        each.model_copy(update={"kind": ("work" if each is on else "recovery") if rests else None})
        for each in steps
    ]


def _alike(one: Target, other: Target) -> bool:
    return (one.metric, one.scale) == (other.metric, other.scale)


def _is_rest(off: Target, on: Target, sport: Sport | None) -> bool:
    easier, harder = (off.low + off.high) / 2, (on.low + on.high) / 2
    by_power = off.metric == "power" or (off.metric is None and sport in (None, "ride"))
    hard = _HARD_POWER if by_power else _HARD_OTHERWISE
    # Without a threshold to hand, the harder half stands in for it.
    return easier < harder and easier < hard * (1 if off.scale == "threshold" else harder)
