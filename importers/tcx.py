"""Garmin's Training Center XML. Totals are the sums of the laps, or the track's where those are zero."""

from collections.abc import Iterator
from datetime import datetime
from xml.etree.ElementTree import Element

import numpy as np

from analytics.errors import InputError
from analytics.sports import sport_named
from analytics.streams import Channel, Streams, distance_along
from importers.markup import columns, decimal, instant, readings
from importers.recording import recorded
from importers.records import ActivityRecord, Item, Lap, Options, read_each

_TAGS: dict[str, Channel] = {
    "latitudedegrees": "lat",
    "longitudedegrees": "lon",
    "altitudemeters": "altitude_m",
    "distancemeters": "distance_m",
    "value": "heart_rate",  # the only <Value> in a point is inside <HeartRateBpm>
    "cadence": "cadence",
    "runcadence": "cadence",
    "speed": "speed_mps",
    "watts": "power_w",
}


def read_tcx(root: Element, options: Options) -> Iterator[Item]:
    activities = list(root.iter("activity"))
    if not activities:
        raise InputError(
            "it holds a course or a workout, not an activity. Export the recorded activity instead."
        )
    return read_each("activity", activities, lambda activity: _activity(activity, options))


def _activity(activity: Element, options: Options) -> ActivityRecord:
    lap_starts = [(lap, instant(lap.get("StartTime"), options)) for lap in activity.findall("lap")]
    points = [(at, p) for p in activity.iter("trackpoint") if (at := instant(p.findtext("time"), options))]
    start = min((at for _, at in lap_starts if at), default=None) or min(
        (at for at, _ in points), default=None
    )
    if start is None:
        raise InputError("it has no start time. Export the recorded activity again.")
    laps = [_lap(lap, ((at or start) - start).total_seconds()) for lap, at in lap_starts]
    streams = _streams(points, start) if points else None
    return recorded(
        sport_named(activity.get("Sport", "")),
        streams,
        options,
        format="tcx",
        name=activity.findtext("training/plan/name"),
        start_utc=start,
        local_date=start.date() if start.utcoffset() else None,
        moving_s=sum(lap.moving_s for lap in laps),
        distance_m=sum(lap.distance_m or 0 for lap in laps),
        avg_hr=None if streams and "heart_rate" in streams.channels else _lap_heart_rate(laps),
        laps=[lap for lap in laps if lap.moving_s],
    )


def _streams(points: list[tuple[datetime, Element]], start: datetime) -> Streams:
    times = [(at - start).total_seconds() for at, _ in points]
    streams = Streams.of(times, columns([readings(point, _TAGS) for _, point in points]))
    if "distance_m" in streams.channels or not {"lat", "lon"} <= streams.channels.keys():
        return streams
    along = distance_along(streams.channels["lat"], streams.channels["lon"], np.zeros(len(times)))
    return Streams(streams.time_s, {**streams.channels, "distance_m": along})


def _lap(lap: Element, start_s: float) -> Lap:
    return Lap(
        start_s=start_s,
        moving_s=decimal(lap.findtext("totaltimeseconds")) or 0,
        distance_m=decimal(lap.findtext("distancemeters")),
        avg_hr=decimal(lap.findtext("averageheartratebpm/value")),
        avg_power_w=decimal(lap.findtext("extensions//avgwatts")),
        automatic=(lap.findtext("triggermethod") or "").strip() in ("Distance", "Location"),
    )


def _lap_heart_rate(laps: list[Lap]) -> float | None:
    timed = [(lap.avg_hr, lap.moving_s) for lap in laps if lap.avg_hr and lap.moving_s]
    return sum(bpm * s for bpm, s in timed) / sum(s for _, s in timed) if timed else None
