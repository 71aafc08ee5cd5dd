"""A recording's channels at one value a second, and how far they can be trusted."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from analytics.compliance.alignment import runs
from analytics.compliance.report import DataQuality
from analytics.errors import InputError
from analytics.streams import Channel, Floats, Streams
from analytics.workouts import LONGEST_S, Metric

_CHANNELS: dict[Metric, Channel] = {
    "power": "power_w",
    "pace": "speed_mps",
    "heart_rate": "heart_rate",
    "cadence": "cadence",
}
# Devices that record sparsely leave up to about ten seconds between samples.
SHORTEST_GAP_S = 12
SPEED_OVER_S = 6


@dataclass(frozen=True)
class Signals:
    """Indexed by seconds since the start, with NaN where nothing was recorded."""

    by_metric: dict[Metric, Floats]
    distance_m: Floats | None
    recording: NDArray[np.bool_]  # False in a gap between samples, as when the timer was paused
    samples: int

    @classmethod
    def of(cls, streams: Streams) -> "Signals":
        time_s = streams.time_s
        if not len(time_s):
            raise InputError("The activity has no samples. Use the device's own file.")
        if time_s[-1] > LONGEST_S:
            raise InputError(
                "The activity lasts more than 48 hours, which is the limit. Crop it to the workout."
            )
        seconds = np.arange(max(int(time_s[-1]), 0) + 1)
        gap_s = max(SHORTEST_GAP_S, 3 * np.median(np.diff(time_s))) if len(time_s) > 1 else 0

        def each_second(values: Floats) -> Floats:
            return _nearest(seconds, time_s[np.isfinite(values)], values[np.isfinite(values)], gap_s)

        by_metric = {
            m: each_second(streams.channels[c]) for m, c in _CHANNELS.items() if c in streams.channels
        }
        recording = np.isfinite(each_second(np.zeros_like(time_s)))
        distance = streams.channels.get("distance_m")
        if distance is not None:
            distance = np.interp(seconds, time_s[np.isfinite(distance)], distance[np.isfinite(distance)])
            by_metric.setdefault("pace", np.where(recording, _speed(distance), np.nan))
        return cls(by_metric, distance, recording, len(time_s))

    def quality(self, metric: Metric) -> DataQuality:
        values, gaps = self.by_metric[metric], runs(~self.recording)
        missing_s, recorded_s = int((self.recording & np.isnan(values)).sum()), int(self.recording.sum())
        zero_s, gap_s = int((values == 0).sum()), int((~self.recording).sum())
        doubtful = (missing_s + zero_s + gap_s) / len(values)
        interval_s = recorded_s / self.samples
        return DataQuality(
            rating=_rating(doubtful, interval_s),
            samples=self.samples,
            sample_interval_s=round(interval_s, 1),
            gaps=len(gaps),
            gap_s=gap_s,
            zero_s=zero_s,
            missing_s=missing_s,
        )


def _rating(doubtful: float, interval_s: float) -> Literal["good", "fair", "poor"]:
    if doubtful > 0.3 or interval_s > 15:
        return "poor"
    return "fair" if doubtful > 0.1 or interval_s > 6 else "good"


def _nearest(seconds: NDArray[np.int64], time_s: Floats, values: Floats, gap_s: float) -> Floats:
    """The nearest sample's value, unless the samples on either side are more than `gap_s` apart."""
    if not len(time_s):
        return np.full(len(seconds), np.nan)
    position = np.interp(seconds, time_s, np.arange(len(time_s)))
    nearest = np.ceil(position - 0.5).astype(np.intp)
    apart = time_s[np.ceil(position).astype(np.intp)] - time_s[position.astype(np.intp)]
    away = np.abs(time_s[nearest] - seconds)
    between = (time_s[0] <= seconds) & (seconds <= time_s[-1])
    return np.where((away < 1) | (between & (apart <= gap_s)), values[nearest], np.nan)


def _speed(distance_m: Floats) -> Floats:
    """Over a few seconds, since positions jitter."""
    seconds = np.arange(len(distance_m))
    before, after = (np.clip(seconds + side * SPEED_OVER_S // 2, 0, seconds[-1]) for side in (-1, 1))
    speed: Floats = np.maximum(distance_m[after] - distance_m[before], 0) / np.maximum(after - before, 1)
    return speed


def rolling_mean(values: Floats, window: int) -> Floats:
    """One value for each whole window, or just the mean if there are too few for one."""
    window = max(min(window, len(values)), 1)
    totals: Floats = np.concatenate(([0], np.cumsum(values)))
    return (totals[window:] - totals[:-window]) / window
