"""Finds a plan's repeats in its flat list of steps, since ERG files and some devices write them out."""

from collections.abc import Sequence

import numpy as np

from analytics.compliance.alignment import runs
from analytics.compliance.targets import Aim

Rounds = list[list[int]]


def sets_of(aims: Sequence[Aim]) -> list[Rounds]:
    """Each run of identical rounds as the steps of each round, outer sets before those inside them."""
    keys = [(aim.band, aim.planned_s) for aim in aims]
    found: list[Rounds] = []
    for period in range(2, len(keys) // 2 + 2):
        alike = np.array([one == other for one, other in zip(keys, keys[period:], strict=False)], dtype=bool)
        for start, stop in runs(alike, at_least=period - 1).tolist():
            rounds = _rounds(aims, start, stop + period, period)
            if len(rounds) > 1 and all(_nests(inner, rounds) for inner in found):
                found.append(rounds)
    return found[::-1]


def _rounds(aims: Sequence[Aim], start: int, end: int, period: int) -> Rounds:
    """A round begins with work, and only the last may lack its final step."""
    first = next((step for step in range(start, end) if aims[step].kind == "work"), end)
    rounds = (list(range(at, min(at + period, end))) for at in range(first, end, period))
    return [steps for steps in rounds if len(steps) >= period - 1]


def _nests(inner: Rounds, outer: Rounds) -> bool:
    """Two sets can both be real only if they are apart, or one lies within a round of the other."""
    first, last = inner[0][0], inner[-1][-1]
    apart = last < outer[0][0] or first > outer[-1][-1]
    return apart or any(steps[0] <= first and last <= steps[-1] for steps in outer)
