"""Gives stops back to the recoveries that were spent standing still or coasting."""

from collections.abc import Sequence

import numpy as np

from analytics.compliance.alignment import Ride, Spans
from analytics.compliance.fitting import levels_of
from analytics.compliance.targets import Aim

# How far from where lengths alone put the end of a rep a stop may lie, as a share of the rep.
REACH = 0.4
SLACK_S = 45
# A few hard strokes to get going again are not part of the rep before.
STROKES_S = 10
ALIKE = 0.05


def with_rests(ride: Ride, aims: Sequence[Aim], moving_spans: Spans) -> Spans:
    """From seconds of moving to elapsed seconds."""
    moving_spans = moving_spans.copy()
    stops = np.flatnonzero(np.diff(ride.at) > 1) + 1
    standing = []
    for index in range(1, len(aims) - 1):
        if aims[index].kind == "recovery":
            _begin_at_a_stop(ride, moving_spans, index, aims[index].planned_s or 0, stops)
            _give_back_easy_riding(ride, moving_spans, index, aims)
            if _part_at_a_stop(moving_spans, index, stops):
                standing.append(index)
    spans = ride.elapsed(moving_spans)
    for index in standing:
        spans[index] = spans[index - 1, 1], spans[index + 1, 0]
    for index, aim in enumerate(aims):
        if aim.kind in ("recovery", "cooldown") and moving_spans[index, 0] >= 0:
            _take_in_stops(spans, moving_spans, index, aim.planned_s or 0)
    return spans


def _stop_before(ride: Ride, moving_s: int) -> int:
    return int(ride.at[moving_s] - ride.at[moving_s - 1] - 1)


def _begin_at_a_stop(ride: Ride, spans: Spans, index: int, planned_s: float, stops: Spans) -> None:
    """Moves a short recovery's start back to a stop just before it, if that would make up its length."""
    (first, boundary), (start, end) = spans[index - 1], spans[index]
    near = stops[(stops > max(first, start - STROKES_S)) & (stops <= start)]
    if not len(near) or boundary != start:
        return
    shortfall = planned_s - (end - start)
    if 2 * shortfall > min(_stop_before(ride, near[-1]), planned_s):
        spans[index - 1, 1] = spans[index, 0] = near[-1]


def _give_back_easy_riding(ride: Ride, spans: Spans, index: int, aims: Sequence[Aim]) -> None:
    """After a stop as long as the recovery, riding just like the next easy step's is that step's."""
    start, end = spans[index]
    if start <= 0 or spans[index - 1, 1] != start or spans[index + 1, 0] != end:
        return
    stop_s, planned_s = _stop_before(ride, start), aims[index].planned_s or 0
    if aims[index + 1].kind != "work" and stop_s and abs(stop_s - planned_s) <= planned_s / 4:
        own, following = levels_of(ride, spans[index : index + 2])
        if abs(own - following) <= ALIKE:
            spans[index], spans[index + 1, 0] = -1, start


def _part_at_a_stop(spans: Spans, index: int, stops: Spans) -> bool:
    """Where a recovery left no trace between two reps, moves their boundary to the nearest stop."""
    (first, boundary), (resumed, last) = spans[index - 1], spans[index + 1]
    if spans[index, 0] >= 0 or first < 0 or resumed < 0:
        return False
    near = stops[
        (stops >= boundary - REACH * (boundary - first)) & (stops <= resumed + REACH * (last - resumed))
    ]
    if len(near):
        spans[index - 1, 1] = spans[index + 1, 0] = near[np.abs(near - boundary).argmin()]
    return bool(len(near))


def _take_in_stops(spans: Spans, moving_spans: Spans, index: int, planned_s: float) -> None:
    """A stop just before or after is part of the recovery if the recovery is short by about that much."""
    shortfall = planned_s - (moving_spans[index, 1] - moving_spans[index, 0])
    for side, other in ((0, index - 1), (1, index + 1)):
        if 0 <= other < len(spans) and moving_spans[other, 1 - side] == moving_spans[index, side]:
            stop_s = abs(spans[other, 1 - side] - spans[index, side])
            if stop_s <= shortfall + SLACK_S or shortfall > planned_s / 2:
                spans[index, side] = spans[other, 1 - side]
