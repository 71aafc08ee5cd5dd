"""Finds the steps in a ride as a person would: the kernel's alignment, corrected for how people ride."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from analytics.compliance.alignment import STANDSTILL, Ride, Spans, align_moving, runs
from analytics.compliance.sets import sets_of
from analytics.compliance.targets import Aim
from analytics.streams import Floats

# A stale threshold or a bad day shifts every step alike. Each departure from 1 has to earn its place.
SCALES = (1.0, 0.95, 0.9, 0.85, 0.8, 0.7, 1.05, 1.1, 1.2)
SCALE_COST = 30
MEDIAN_REACH_S = 4
RAMP_PIECE = 0.06
# A rep is there if it rises above the riding around it by this share of what the plan asks.
LEAST_RISE = 0.3
LEAST_CONTRAST = 0.1
AROUND_S = 90
SLIVER_S = 4
OWN_BAND = 0.01
OVERRUN = 1.25


def place(ride: Ride, aims: Sequence[Aim]) -> Spans:
    """Each step's span in seconds of moving."""
    ride = _steadied(ride, aims)
    bands, wanted = np.array([aim.band for aim in aims]), np.ones(len(aims), dtype=bool)
    # Many plans end in an open step without a target. It gets what is left, and competes for nothing.
    wanted[-1] = (
        len(aims) == 1 or aims[-1].guided or aims[-1].planned_s is not None or aims[-1].kind == "work"
    )
    leftover = not wanted[-1]
    scale = min(
        SCALES,
        key=lambda s: _align(ride, aims, bands * s, wanted)[1] + SCALE_COST * abs(1 - s) * len(ride.at),
    )
    spans, _ = _align(ride, aims, bands * scale, wanted)
    while missing := _missing(ride, aims, spans):
        wanted[missing] = False
        spans, _ = _align(ride, aims, bands * scale, wanted)
    # With every step's own level known, a boundary falls where the riding changed, on target or not.
    for _ in range(2):
        spans, _ = _align(ride, aims, _own_bands(ride, aims, spans), spans[:, 0] >= 0)
    if leftover and 0 < spans.max() < len(ride.at) - SLIVER_S:
        spans[-1] = spans.max(), len(ride.at)
    return _trimmed(spans, aims)


def _steadied(ride: Ride, aims: Sequence[Aim]) -> Ride:
    """Without flicker, or coasting too brief to be a recovery. A running median keeps the edges sharp."""
    if not len(ride.at):
        return ride
    reach = int(min([MEDIAN_REACH_S, *(aim.planned_s / 4 for aim in aims if aim.planned_s)]))
    shortest_rest = min((aim.planned_s or np.inf for aim in aims if aim.kind == "recovery"), default=np.inf)
    values = np.pad(ride.moving, reach, "edge")
    for start, end in runs(values <= STANDSTILL):
        if 0 < start < end < len(values) and end - start < shortest_rest / 2:
            values[start:end] = min(values[start - 1], values[end])
    return Ride(np.median(sliding_window_view(values, 2 * reach + 1), axis=1), ride.at)


def _align(ride: Ride, aims: Sequence[Aim], bands: Floats, wanted: np.ndarray) -> tuple[Spans, int]:
    """A ramp is aligned as a staircase."""
    owners, pieces = [], []
    for index in np.flatnonzero(wanted).tolist():
        for piece in _pieces(aims[index], *bands[index]):
            owners.append(index)
            pieces.append(piece)
    found, cost = align_moving(ride.moving, *np.array(pieces).reshape(-1, 3).T)
    spans = np.full((len(aims), 2), -1)
    for owner, (start, end) in zip(owners, found, strict=True):
        if start >= 0:
            spans[owner] = start if spans[owner, 0] < 0 else spans[owner, 0], end
    return spans, cost


def _pieces(aim: Aim, low: float, high: float) -> list[tuple[float, float, float]]:
    seconds = aim.planned_s or 0
    if not aim.ramp:
        return [(low, high, seconds)]
    count = int(np.clip(min((high - low) / RAMP_PIECE, seconds / 30), 1, 8))
    edges = np.linspace(low, high, count + 1)
    rising = [(edges[n], edges[n + 1], seconds / count) for n in range(count)]
    return rising if aim.ramp == "up" else rising[::-1]


def _levels(ride: Ride, spans: Spans) -> Floats:
    return np.array([np.median(ride.moving[start:end]) if start >= 0 else np.nan for start, end in spans])


def _own_bands(ride: Ride, aims: Sequence[Aim], spans: Spans) -> Floats:
    half_widths = np.array([(aim.band[1] - aim.band[0]) / 2 if aim.ramp else OWN_BAND for aim in aims])
    levels = _levels(ride, spans)
    return np.column_stack([levels - half_widths, levels + half_widths])


def _missing(ride: Ride, aims: Sequence[Aim], spans: Spans) -> list[int]:
    """Steps to give up on: efforts that never happened, counted from the end of their set."""
    levels = _levels(ride, spans)
    phantom = np.array([_is_phantom(ride, aims, spans[n], levels[n], n) for n in range(len(aims))])
    lengths, planned = spans[:, 1] - spans[:, 0], np.array([aim.planned_s or 0 for aim in aims])
    phantom |= (lengths > 0) & (lengths < np.minimum(SLIVER_S, planned / 4))
    ridden = ~phantom & ~np.isnan(levels) & [aim.kind == "work" for aim in aims]
    for rounds in sets_of(aims):
        done = sum(ridden[steps].any() for steps in rounds)
        beyond = [step for steps in rounds[done:] for step in steps]
        if (spans[beyond, 0] >= 0).any():
            return beyond
    return np.flatnonzero(phantom).tolist()


def _is_phantom(ride: Ride, aims: Sequence[Aim], span: Spans, level: float, index: int) -> bool:
    """An effort that the alignment had to put somewhere, though it is no harder than the riding around it."""
    aim = aims[index]
    if not (aim.kind == "work" and aim.guided and level < aim.band[0] - LEAST_CONTRAST / 2):
        return False
    start, end = ride.at[span[0]], ride.at[span[1] - 1] + 1
    rises = []
    for side, other in ((-1, index - 1), (1, index + 1)):
        if 0 <= other < len(aims) and (contrast := aim.level - aims[other].level) >= LEAST_CONTRAST:
            width = round(min(aims[other].planned_s or AROUND_S, AROUND_S))
            around = ride.between(start - width, start) if side < 0 else ride.between(end, end + width)
            rises += [float(level - np.median(around)) / contrast] if len(around) else []
    between_efforts = all(
        aims[other].kind == "work" for other in (index - 1, index + 1) if 0 <= other < len(aims)
    )
    return bool(rises) and not between_efforts and max(rises) < LEAST_RISE


def _trimmed(spans: Spans, aims: Sequence[Aim]) -> Spans:
    """Easy riding long before the warm-up or after the cool-down is extra, however like them it looks."""
    for index, kind, side, sign in ((0, "warmup", 0, -1), (-1, "cooldown", 1, 1)):
        planned = aims[index].planned_s
        if aims[index].kind == kind and planned and spans[index, 1] - spans[index, 0] > OVERRUN * planned:
            spans[index, side] = spans[index, 1 - side] + sign * max(round(planned), 1)
    return spans
