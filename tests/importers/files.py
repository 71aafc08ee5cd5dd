"""Small activity files, built by hand from each format's specification."""

import math
import struct
from datetime import datetime, timedelta

START = datetime.fromisoformat("2025-03-04T07:30:00Z")
METRES_PER_DEGREE = 6_371_008.8 * math.pi / 180  # along a meridian, at the Earth's mean radius

STRAVA_HEADER = (
    "Activity ID,Activity Date,Activity Name,Activity Type,Elapsed Time,Distance,"
    "Elapsed Time,Moving Time,Distance,Average Heart Rate,Average Watts,Power Count,Competition"
)
STRAVA_RUN = '1,"Mar 4, 2025, 7:30:00 AM",Café loop,Run,650,1.80,650.0,600.0,1805.5,140.0,,,'
STRAVA_RIDE = '2,"Mar 15, 2025, 5:03:21 PM",Hills,Ride,5500,40.12,5500.0,5400.0,40123.4,,201.0,5400,true'
STRAVA_SWIM = '3,"Mar 16, 2025, 6:00:00 AM",Pool,Swim,1900,"1,250",1900.0,1800.0,1250.0,,,,'


def strava(*rows, header=STRAVA_HEADER):
    return "\n".join([header, *(rows or (STRAVA_RUN, STRAVA_RIDE, STRAVA_SWIM))]) + "\n"


def point(second, metres, hr=None, cadence=None, start=START):
    """`metres` north of 50°N 8°E."""
    extensions = "".join(
        f"<x:{tag}>{n}</x:{tag}>" for tag, n in (("hr", hr), ("cad", cadence)) if n is not None
    )
    return (
        f'<trkpt lat="{50 + metres / METRES_PER_DEGREE:.8f}" lon="8">'
        f"<time>{(start + timedelta(seconds=second)).isoformat()}</time>"
        f"<extensions><x:TrackPointExtension>{extensions}</x:TrackPointExtension></extensions></trkpt>"
    )


def steady(mps=3.0, seconds=600, **details):
    return [point(second, second * mps, **details) for second in range(0, seconds + 1, 10)]


def track(*segments, sport="running", name=""):
    inside = "".join(f"<trkseg>{''.join(points)}</trkseg>" for points in segments or [steady()])
    return f"<trk><name>{name}</name><type>{sport}</type>{inside}</trk>"


def gpx(*tracks):
    return (
        '<?xml version="1.0"?><gpx xmlns="http://www.topografix.com/GPX/1/1" '
        f'xmlns:x="http://www.garmin.com/xmlschemas/TrackPointExtension/v1">{"".join(tracks or [track()])}</gpx>'
    )


def tcx_lap(second, seconds, metres, hr=140, trigger="Manual", points=()):
    """`points` are pairs of seconds and metres."""
    samples = "".join(
        f"<Trackpoint><Time>{(START + timedelta(seconds=at)).isoformat()}</Time>"
        f"<DistanceMeters>{covered}</DistanceMeters></Trackpoint>"
        for at, covered in points
    )
    return (
        f'<Lap StartTime="{(START + timedelta(seconds=second)).isoformat()}">'
        f"<TotalTimeSeconds>{seconds}</TotalTimeSeconds><DistanceMeters>{metres}</DistanceMeters>"
        f"<AverageHeartRateBpm><Value>{hr}</Value></AverageHeartRateBpm>"
        f"<TriggerMethod>{trigger}</TriggerMethod><Track>{samples}</Track></Lap>"
    )


def tcx(*laps, sport="Running"):
    return (
        '<?xml version="1.0"?><TrainingCenterDatabase xmlns="http://www.garmin.com/xmlschemas/TrainingCenterDatabase/v2">'
        f'<Activities><Activity Sport="{sport}">{"".join(laps)}</Activity></Activities></TrainingCenterDatabase>'
    )


FIT_START = int((START - datetime.fromisoformat("1989-12-31T00:00Z")).total_seconds())
RUNNING, CYCLING = 1, 2
# From the FIT profile: each message's number, and each field's number, struct code and scale.
_TOTALS = {"start": (2, "I", 1), "elapsed": (7, "I", 1000), "timer": (8, "I", 1000), "metres": (9, "I", 100)}
_PROFILE = {
    "file_id": (0, {"type": (0, "B", 1)}),
    "session": (18, _TOTALS | {"sport": (5, "B", 1), "hr": (16, "B", 1), "cadence": (18, "B", 1)}),
    "lap": (19, _TOTALS),
    "record": (20, {"at": (253, "I", 1), "hr": (3, "B", 1), "cadence": (4, "B", 1), "metres": (5, "I", 100)}),
    "activity": (34, {"at": (253, "I", 1), "local": (5, "I", 1)}),
}
_BASE_TYPES = {"B": 0x02, "I": 0x86}


def message(name, **values):
    """A definition and its data."""
    number, profile = _PROFILE[name]
    definition, data = struct.pack("<BBBHB", 0x40, 0, 0, number, len(values)), b"\0"
    for key, value in values.items():
        field, code, scale = profile[key]
        definition += bytes([field, struct.calcsize(code), _BASE_TYPES[code]])
        data += struct.pack(f"<{code}", round(value * scale))
    return definition + data


def session(sport=RUNNING, start=FIT_START, timer=600, metres=1850, **values):
    return message(
        "session", sport=sport, start=start, timer=timer, elapsed=timer + 50, metres=metres, **values
    )


def samples(seconds=600, mps=3, start=FIT_START, **values):
    return b"".join(
        message("record", at=start + s, metres=s * mps, **values) for s in range(0, seconds + 1, 10)
    )


def fit(*messages, file_type=4):
    body = message("file_id", type=file_type) + b"".join(messages)
    data = struct.pack("<BBHI4s", 12, 16, 2100, len(body), b".FIT") + body
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xA001 if crc & 1 else 0)
    return data + struct.pack("<H", crc)
