import json

import pytest

from analytics.errors import InputError
from importers.plans import plan_from_json, read_plan
from tests.importers.files import fit, gpx
from tests.importers.plan_files import (
    DISTANCE,
    HEART_RATE,
    OPEN,
    POWER,
    REPEAT,
    REPEAT_UNTIL_HR,
    REPEAT_UNTIL_TIME,
    REST,
    SPEED,
    TIME,
    erg,
    fit_step,
    outline,
    zwo,
)

MINUTE = {"by": TIME, "length": 60_000}
FLAT = [{"type": "warmup", "duration": 600, "power_low_pct": 50, "power_high_pct": 65}]


def fit_workout(*steps):
    return fit(*(fit_step(**{"index": index} | step) for index, step in enumerate(steps)), file_type=5)


def block(unit, value, kind, /, **target):
    return {"intensityClass": kind, "length": {"unit": unit, "value": value}, "targets": [target]}


def test_zwo_blocks():
    data = zwo(
        '<Warmup Duration="600" PowerLow="0.5" PowerHigh="0.75"/>',
        '<IntervalsT Repeat="2" OnDuration="30" OffDuration="15" OnPower="1.2" OffPower="0.5"/>',
        '<IntervalsT Repeat="1" OnDuration="60" OffDuration="60" OnPower="1.05" OffPower="0.9"/>',
        '<textevent message="Go"/><ramp duration="60" powerlow="1" powerhigh="0,8"/>',
        '<SteadyState Duration="60" Zone="2"/><FreeRide Duration="120.00001"/>',
        '<Cooldown Duration="300" PowerLow="0.25" PowerHigh="0.75"/>',
    )
    assert outline(read_plan(data)) == [
        "warmup 600s 0.5-0.75 up",
        *["work 30s 1.2-1.2", "recovery 15s 0.5-0.5"] * 2,
        *["60s 1.05-1.05", "60s 0.9-0.9", "60s 0.8-1 down", "60s 0.55-0.75", "120s"],
        "cooldown 300s 0.25-0.75 down",
    ]


def test_a_zwo_run_goes_by_the_pace_of_a_race():
    head = "<sportType>run</sportType><durationType>distance</durationType>"
    [step] = read_plan(zwo('<SteadyState Duration="400" Power="1" pace="1"/>', head=head)).steps
    assert (step.metres, step.target.metric) == (400, "pace")
    assert step.target.low == pytest.approx(1.059, abs=0.001)  # 2.6 ** 0.06


def test_erg_lines():
    rows = ["0 100", "5 100", "5,0167\t200", "6 250", "7 300", "7 LAP", "7 150", "9 150", "10 150"]
    assert outline(read_plan(erg(*rows))) == ["300s 100-100", "120s 200-300 up", "180s 150-150"]
    assert outline(read_plan(erg("0 80", "10 50", columns="MINUTES PERCENT"))) == ["600s 0.5-0.8 down"]


def test_a_wandering_erg_line_is_one_range():
    rows = ["0 230", "1 240", "2 232", "3 243", "4 229", "5 235"]
    assert outline(read_plan(erg(*rows))) == ["300s 229-243"]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"target": POWER, "low": 1250, "high": 1200}, ("power", "absolute", 200, 250, None)),
        ({"target": POWER, "low": 120, "high": 150}, ("power", "threshold", 1.2, 1.5, None)),
        (
            {"target": POWER, "low": 140, "high": 180, "length": 1_200_000},
            ("power", "absolute", 140, 180, None),
        ),
        ({"target": POWER, "low": 90, "high": 120, "value": 2}, ("power", "absolute", 90, 120, None)),
        ({"target": POWER, "value": 4}, ("power", "threshold", 0.9, 1.05, 4)),
        ({"target": HEART_RATE, "low": 240, "high": 250}, ("heart_rate", "absolute", 140, 150, None)),
        ({"target": HEART_RATE, "low": 140, "high": 150}, ("heart_rate", "absolute", 140, 150, None)),
        ({"target": HEART_RATE, "low": 70, "high": 80}, ("heart_rate", "max_hr", 0.7, 0.8, None)),
        ({"target": HEART_RATE, "value": 2}, ("heart_rate", "max_hr", 0.6, 0.7, 2)),
        ({"target": SPEED, "low": 4000, "high": 4200}, ("pace", "absolute", 4, 4.2, None)),
    ],
)
def test_fit_targets(values, expected):
    target = read_plan(fit_workout(MINUTE | values)).steps[0].target
    assert (target.metric, target.scale, target.low, target.high, target.zone) == expected


def test_fit_repeats_nest_and_keep_their_indexes():
    data = fit_workout(
        {"by": DISTANCE, "length": 40_000},
        MINUTE | {"intensity": REST},
        {"by": REPEAT, "length": 0, "value": 2},
        {"by": OPEN},
        {"by": REPEAT, "length": 0, "value": 2},
        MINUTE | {"index": 7},
        {"by": REPEAT_UNTIL_TIME, "length": 7, "value": 180_000, "index": 8},
    )
    workout = read_plan(data)
    assert [step.number for step in workout.steps] == [0, 1, 0, 1, 3] * 2 + [7] * 3
    assert outline(workout)[2:5] == ["work 400m", "recovery 60s", "open"]


@pytest.mark.parametrize(
    "value",
    [FLAT, {"structure": FLAT}, {"structure": {"structure": FLAT}}, {"original": FLAT}, {"workout": {"type": "tempo", "structure": {"structure": FLAT}}}],
)  # fmt: skip
def test_json_wrappers(value):
    assert outline(plan_from_json(value)) == ["warmup 600s 0.5-0.65"]
    assert read_plan(json.dumps(value).encode("utf-8-sig")) == plan_from_json(value)


def test_json_blocks():
    steps = [
        block("kilometer", 1, "active", type="heartrate", minValue=160, maxValue=170, unit="bpm"),
        block("minute", 2, "rest", type="power", minValue=100, maxValue=120, unit="watts"),
    ]
    structure = [
        {"type": "repetition", "length": {"unit": "repetition", "value": 2}, "steps": steps},
        {"type": "step", "steps": [block("hour", 1, "active", minValue=80, maxValue=90)]},
    ]
    workout = plan_from_json({"primaryIntensityMetric": "percentOfThresholdPace", "structure": structure})
    assert outline(workout) == [*["work 1000m 160-170", "recovery 120s 100-120"] * 2, "3600s 0.8-0.9"]
    assert workout.steps[-1].target.metric == "pace"


def test_text_is_cut_and_cleaned():
    workout = plan_from_json({"name": "a\0b\ud800" + "c" * 900, "structure": FLAT})
    assert len(workout.name) == 500
    assert b"\0" not in workout.name.encode()


def nested(depth):
    return FLAT if not depth else [{"sets": 1, "steps": nested(depth - 1)}]


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        (None, "no steps"),
        ({"structure": []}, "no steps"),
        ([5], "not a JSON object"),
        ([{"power_low_pct": 50}], "entry 1, a step has no length"),
        ([{"duration": -5}], "above zero"),
        ([{"duration": float("nan")}], "“duration” is not a usable number"),
        ([{"duration": 10**400}], "“duration” is not a usable number"),
        ([{"duration": 60, "power": 200}], "“power” is not a known target"),
        ([block("minute", 1, "active", type="power", minValue=1, unit="bpm")], "disagree"),
        ([{"sets": 10**9, "work": FLAT[0]}], "rounds"),
        (nested(50), "nested"),
    ],
)
def test_json_refusals(value, reason):
    with pytest.raises(InputError, match=reason):
        plan_from_json(value)


FAULTY = {
    "known format": gpx().encode(),
    "not a plan": b"secs,watts\n0,100\n1,100\n",
    "XML is broken": zwo()[:-3],
    "block 1, a target of 25000%": zwo('<SteadyState Duration="60" Power="250"/>'),
    "not a kind of block": zwo('<Sprint Duration="60"/>'),
    "seconds or metres": zwo('<SteadyState Duration="60"/>', head="<sportType>run</sportType>"),
    "cut off": erg("0 100", "5 100")[:-18],
    "line 6 goes back": erg("5 100", "4 100"),
    "names no target": erg("1 2 0", columns="DISTANCE GRADE WIND"),
    "JSON is broken": b'{"structure": [',
    "line 1 column 1": b'// mine\n{"structure": []}',
    "hidden character": b"10min \x1b[31m55%",
    "nested too deeply": b'{"a":' * 100_000,
    "no workout steps": fit(),
    "damaged": fit_workout(MINUTE, MINUTE)[:-5],
    "rounds are unknown": fit_workout(MINUTE, {"by": REPEAT_UNTIL_HR, "length": 0, "value": 220}),
    "Give a whole number": fit_workout(MINUTE, {"by": REPEAT, "length": 0, "value": 4_000_000_000}),
}


@pytest.mark.parametrize("reason", FAULTY)
def test_file_refusals(reason):
    with pytest.raises(InputError, match=f"^The plan cannot be read: .*{reason}"):
        read_plan(FAULTY[reason])


@pytest.mark.parametrize(
    "content",
    [
        zwo('<FreeRide Duration="60"/>'),
        erg("0 100", "5 100"),
        fit_workout(MINUTE),
        {"structure": FLAT},
        "30min Z2",
    ],
    ids=["zwo", "erg", "fit", "json", "typed"],
)
def test_import_points_a_plan_to_the_calendar(refusal, content):
    assert "pacenote plan add FILE --date DATE" in refusal(content)
