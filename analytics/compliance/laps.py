"""Steps placed by the laps of a device that was following the same plan."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from analytics.compliance.alignment import Spans
from analytics.workouts import Step


class Lap(Protocol):
    @property
    def start_s(self) -> float: ...
    @property
    def moving_s(self) -> float: ...
    @property
    def elapsed_s(self) -> float | None: ...
    @property
    def distance_m(self) -> float | None: ...
    @property
    def step(self) -> int | None: ...


def spans_from_laps(steps: Sequence[Step], laps: Sequence[Lap], duration_s: int) -> Spans | None:
    """None unless the laps name steps, and name this plan's."""
    matched = _matched(steps, [lap for lap in laps if lap.step is not None])
    if not matched:
        return None
    # A device ends a step on time. The athlete can cut one short, but never make it longer.
    shares = [share for index, own in matched.items() if (share := _share_done(steps[index], own))]
    if (
        any(share > 1.1 for share in shares[:-1])
        or sum(abs(share - 1) < 0.05 for share in shares) < len(shares) / 3
    ):
        return None
    spans = np.full((len(steps), 2), -1)
    reached = 0
    for index, own in matched.items():
        start = max(round(own[0].start_s), reached)
        end = min(round(own[-1].start_s + (own[-1].elapsed_s or own[-1].moving_s)), duration_s)
        if start < end:
            spans[index], reached = (start, end), end
    return spans


def _matched(steps: Sequence[Step], laps: Sequence[Lap]) -> dict[int, list[Lap]] | None:
    """Each step's laps. Several in a row are one step's, unless the plan repeats that step at once."""
    matched: dict[int, list[Lap]] = {}
    at = -1
    for lap in laps:
        continues = at >= 0 and steps[at].number == lap.step
        if not continues or (at + 1 < len(steps) and steps[at + 1].number == lap.step):
            at = next((index for index in range(at + 1, len(steps)) if steps[index].number == lap.step), -1)
        if at < 0:
            return None
        matched.setdefault(at, []).append(lap)
    return matched


def _share_done(step: Step, laps: Sequence[Lap]) -> float | None:
    if step.seconds:
        return sum(lap.moving_s for lap in laps) / step.seconds
    return sum(lap.distance_m or 0 for lap in laps) / step.metres if step.metres else None
