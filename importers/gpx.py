"""GPX tracks. They hold no totals, so every figure comes from the points."""

from collections.abc import Iterator
from datetime import datetime
from xml.etree.ElementTree import Element

import numpy as np

from analytics.errors import InputError
from analytics.sports import sport_named
from analytics.streams import Channel, Streams, distance_along
from importers.markup import Sample, columns, decimal, instant, readings
from importers.recording import recorded
from importers.records import ActivityRecord, Item, Options, read_each

_TAGS: dict[str, Channel] = {
    "ele": "altitude_m",
    "hr": "heart_rate",
    "heartrate": "heart_rate",
    "cad": "cadence",
    "cadence": "cadence",
    "power": "power_w",
    "powerinwatts": "power_w",
    "watts": "power_w",
    "speed": "speed_mps",
}
_ROUTE = "it has no times, so it is a route, not an activity. Export the recorded activity instead."


def read_gpx(root: Element, options: Options) -> Iterator[Item]:
    tracks = [track for track in root.iter("trk") if track.find(".//trkpt") is not None]
    if not tracks:
        raise InputError(_ROUTE)
    title = root.findtext("metadata/name")
    return read_each(
        "track", tracks, lambda track: _activity(track, track.findtext("name") or title, options)
    )


def _activity(track: Element, name: str | None, options: Options) -> ActivityRecord:
    points: list[tuple[datetime, int, Sample]] = []
    for segment, part in enumerate(track.iter("trkseg")):
        for point in part.iter("trkpt"):
            if at := instant(point.findtext("time"), options):
                place: Sample = {"lat": decimal(point.get("lat")), "lon": decimal(point.get("lon"))}
                points.append((at, segment, place | readings(point, _TAGS)))
    if not points:
        raise InputError(_ROUTE)
    points.sort(key=lambda point: point[0])
    start = points[0][0]
    channels = {
        name: np.array(values, dtype=float) for name, values in columns([p[2] for p in points]).items()
    }
    channels["distance_m"] = distance_along(
        channels["lat"], channels["lon"], np.array([p[1] for p in points])
    )
    # A numeric type means different sports to different writers, so it says nothing.
    label = (track.findtext("type") or "").strip()
    return recorded(
        sport_named(label),
        Streams.of([(point[0] - start).total_seconds() for point in points], channels),
        options,
        format="gpx",
        name=name,
        start_utc=start,
        local_date=start.date() if start.utcoffset() else None,
    )
