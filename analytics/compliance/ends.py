"""The warm-up and the cool-down, which look like any easy riding and so are told by their place."""

from collections.abc import Sequence

import numpy as np

from analytics.compliance.alignment import Spans
from analytics.compliance.targets import Aim

OVERRUN = 1.25
LEAST_LEFT_S = 30


def settle_ends(spans: Spans, aims: Sequence[Aim], moving_s: int) -> Spans:
    """A warm-up is a cool-down in a ride played backwards."""

    def backwards(each: Spans) -> Spans:
        return np.where(each < 0, -1, moving_s - each)[::-1, ::-1]

    if aims[-1].kind == "cooldown":
        spans = _settle_last(spans, aims, moving_s)
    if aims[0].kind == "warmup":
        spans = backwards(_settle_last(backwards(spans), aims[::-1], moving_s))
    return spans


def with_what_is_left(spans: Spans, aims: Sequence[Aim], moving_s: int) -> Spans:
    """Adds an open last step, which starts where the steps before it have had what they need."""
    spans = np.vstack([spans, (-1, -1)])
    if len(earlier := np.flatnonzero(spans[:, 0] >= 0)):
        before = earlier[-1]
        if aims[before].kind == "recovery" and len(earlier) > 1:
            spans[before, 0] = spans[earlier[-2], 1]
        start = (
            spans[before, 1] if aims[before].kind == "work" else _needed_until(spans[before], aims[before])
        )
        if moving_s - start >= LEAST_LEFT_S:
            spans[before, 1], spans[-1] = start, (start, moving_s)
    return spans


def _settle_last(spans: Spans, aims: Sequence[Aim], moving_s: int) -> Spans:
    """Takes riding that no other step needs if it was left out, and gives up what is far too much."""
    planned, spans = round(aims[-1].planned_s or 0), spans.copy()
    if not planned:
        return spans
    if spans[-1, 1] - spans[-1, 0] < planned / 4 and len(earlier := np.flatnonzero(spans[:-1, 0] >= 0)):
        before = earlier[-1]
        start = max(_needed_until(spans[before], aims[before]), min(spans[before, 1], moving_s - planned))
        if moving_s - start >= planned / 2:
            spans[before, 1], spans[-1] = start, (start, moving_s)
    if spans[-1, 1] - spans[-1, 0] > OVERRUN * planned:
        spans[-1, 1] = spans[-1, 0] + planned
    return spans


def _needed_until(span: Spans, aim: Aim) -> int:
    """Steady riding can spare what it has beyond its planned length. An effort ends where it ends."""
    start, end = span.tolist()
    return int(end if aim.is_hard or not aim.planned_s else min(end, start + max(round(aim.planned_s), 1)))
