"""Finds the steps in a ride as a person would: the kernel's alignment, corrected for how people ride."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from analytics.compliance.alignment import STANDSTILL, Ride, Spans, runs
from analytics.compliance.ends import settle_ends, with_what_is_left
from analytics.compliance.fitting import Scale, bands_of, fit, levels_of
from analytics.compliance.missing import missing_steps
from analytics.compliance.scale import best_scale
from analytics.compliance.spares import with_spare_rounds
from analytics.compliance.targets import Aim

MEDIAN_REACH_S = 4
OWN_BAND = 0.01


def place(ride: Ride, aims: Sequence[Aim]) -> Spans:
    """Each step's span in seconds of moving."""
    ride, last = _steadied(ride, aims), aims[-1]
    if len(aims) == 1 or last.guided or last.planned_s or last.kind == "work":
        return _placed(ride, aims)
    # Many plans end in an open step without a target. It gets what is left, and competes for nothing.
    spans = _placed(ride, aims[:-1])
    return with_what_is_left(spans, aims[:-1], len(ride.at))


def _placed(ride: Ride, planned: Sequence[Aim]) -> Spans:
    scale = best_scale(ride, planned)
    aims, own = with_spare_rounds(ride, planned, scale)
    spans = settle_ends(_without_missing(ride, aims, scale), aims, len(ride.at))
    for _ in range(2):
        spans = settle_ends(_at_own_levels(ride, aims, spans), aims, len(ride.at))
    return spans[own]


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


def _without_missing(ride: Ride, aims: Sequence[Aim], scale: Scale) -> Spans:
    bands, wanted = bands_of(aims, scale), np.ones(len(aims), dtype=bool)
    spans, _ = fit(ride, aims, bands)
    while missing := missing_steps(ride, aims, spans):
        wanted[missing] = False
        spans, _ = fit(ride, aims, bands, wanted)
    return spans


def _at_own_levels(ride: Ride, aims: Sequence[Aim], spans: Spans) -> Spans:
    """With every step's own level known, a boundary falls where the riding changed, on target or not."""
    half_widths = np.array([(aim.band[1] - aim.band[0]) / 2 if aim.ramp else OWN_BAND for aim in aims])
    levels = levels_of(ride, spans)
    return fit(ride, aims, np.column_stack([levels - half_widths, levels + half_widths]), spans[:, 0] >= 0)[0]
