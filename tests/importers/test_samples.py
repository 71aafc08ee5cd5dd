import json

import numpy as np
import pytest

from analytics.errors import InputError
from importers import export_athlete
from importers.samples import read_activity
from tests.importers.files import fit, gpx, samples, session, steady, track
from tests.importers.plan_files import REPEAT, TIME, fit_step, outline, zwo

STEP = fit_step(index=0, by=TIME, length=60_000)


@pytest.mark.parametrize(
    "text",
    [
        "secs,watts\n0,200.5\n1,\n2,0\n",
        "\ufeffTime (s);Power (W)\r\n10;200,5\r\n11;\r\n12;0\r\n",
        "My ride\n\npower\ttime\nW\th:mm:ss\n200.5\t0:00:00\nn/a\t0:00:01\n0\t0:00:02\n",
        "timestamp,power\n2025-03-04T07:30:00Z,200.5\n2025-03-04T07:30:01Z,-1\n2025-03-04T07:30:02Z,0\n",
    ],
)
def test_an_empty_cell_is_missing_and_a_zero_is_coasting(text):
    record = read_activity(text.encode())
    assert (record.sport, record.streams.time_s.tolist()) == ("ride", [0, 1, 2])
    np.testing.assert_array_equal(record.streams.channels["power_w"], [200.5, np.nan, 0])


def test_other_columns():
    channels = read_activity(b"secs,watts,HR,kph,cad\n0,200,140,36,90\n1,200,140,36,90\n").streams.channels
    assert {name: values[0] for name, values in channels.items()} == pytest.approx(
        {"power_w": 200, "heart_rate": 140, "speed_mps": 10, "cadence": 90}
    )


def test_a_speed_in_an_unknown_unit_is_left_out():
    assert list(read_activity(b"secs,watts,speed\n0,200,36\n1,200,36\n").streams.channels) == ["power_w"]


def test_the_longest_of_several():
    tracks = [track(steady(seconds=seconds)) for seconds in (300, 900, 600)]
    assert read_activity(gpx(*tracks).encode()).moving_s == 900


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"a,b\n1,2\n", "secs and watts"),
        (b"secs,watts\n", "fewer than two"),
        (b"secs,watts\n0,100\n1,abc\n", "line 3, watts “abc”"),
        (b"secs,watts\n0,100\n,100\n", "line 3 has no time"),
        (b"secs,watts\n0,\n1,\n", "empty or zero"),
        (b"time,watts\nms,W\n0,100\n1000,100\n", "in seconds"),
        (fit(session()), "no samples"),
        (zwo(), "planned workout"),
    ],
)
def test_refusals(data, reason):
    with pytest.raises(InputError, match=f"^The activity cannot be read: .*{reason}"):
        read_activity(data)


def test_a_broken_plan_does_not_cost_the_activity():
    assert outline(read_activity(fit(STEP, samples(), session())).workout) == ["60s"]
    record = read_activity(fit(STEP, fit_step(index=1, by=REPEAT, length=9, value=2), samples(), session()))
    assert (record.moving_s, record.workout) == (600, None)


@pytest.mark.parametrize("broken", [False, True])
def test_the_workout_and_ftp_survive_an_export(bring, file, athlete, broken):
    bring(fit(STEP, samples(), session()))
    export = json.loads(json.dumps(export_athlete(file)))
    [activity] = export["activities"]
    assert activity["workout"]["steps"] == [{"seconds": 60, "number": 0}]
    activity |= {"device_ftp_w": 250} | ({"workout": {"steps": []}} if broken else {})
    other = athlete(name="Other", now="2026-12-01T12:00:00Z")
    assert bring(export, into=other).added == 1
    [again] = export_athlete(other)["activities"]
    assert (again["workout"], again["device_ftp_w"]) == (None if broken else activity["workout"], 250)
