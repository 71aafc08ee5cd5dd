import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from analytics.errors import InputError
from importers.plans import plan_from_text, read_plan
from tests.importers.plan_files import outline

FOUR_BY_FIVE = ["work 300s 1.05-1.05", "recovery 180s 0.5-0.5"] * 4


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("10min 55%, 3x(10min 88%, 5min 50%)", ["600s 0.55-0.55", *["work 600s 0.88-0.88", "recovery 300s 0.5-0.5"] * 3]),
        ("6x(800m @ 4:00/km, 2min easy)", ["work 800m 4.167-4.167", "recovery 120s"] * 6),
        ("8x400m in 80s (200m jog)", ["work 400m 5-5", "recovery 200m"] * 8),
        ("2×20′ 88–94% FTP, 5' rest", ["work 1200s 0.88-0.94", "recovery 300s"] * 2),
        ("2x(5min 100%), 3min rest", ["300s 1-1", "300s 1-1", "recovery 180s"]),
        ("2x5min 100% rest 3min", ["work 300s 1-1", "recovery 180s"] * 2),
        ("wu 10min 2x5min 100% 3min rest cool down 5min", ["warmup 600s", *["work 300s 1-1", "recovery 180s"] * 2, "cooldown 300s"]),
        ("2x(2x(30s on 15s off), 5min 50%)", [*["work 30s", "recovery 15s"] * 2, "300s 0.5-0.5"] * 2),
        ("2x(2min 105%, 2min 90%)", ["120s 1.05-1.05", "120s 0.9-0.9"] * 2),
        ("WU 10MIN RAMP 50-75%; CD 5min ramp 60 to 40%", ["warmup 600s 0.5-0.75 up", "cooldown 300s 0.4-0.6 down"]),
        ("10min ramp 5:00-4:10/km", ["600s 3.333-4 up"]),
        ("1,5km 4:00-4:10/km,2,5min 200-220W", ["1500m 4-4.167", "150s 200-220"]),
        ("warm up, 1k hard, lap, cool down", ["warmup open", "work 1000m", "open", "cooldown open"]),
        ("45min easy", ["2700s"]),
        ("10m 55%, 400m", ["600s 0.55-0.55", "400m"]),
        ("```\nWarmup\n- 10m 60%\n\nMain set 2x\n- 1m 120%\n- 1m 50%\n\nCooldown\n- 5m\n```", ["warmup 600s 0.6-0.6", *["work 60s 1.2-1.2", "recovery 60s 0.5-0.5"] * 2, "cooldown 300s"]),
    ],
)  # fmt: skip
def test_steps(text, steps):
    assert outline(plan_from_text(text)) == steps


@pytest.mark.parametrize(
    "text",
    [
        "4 x 5min 105% / 3min 50%",
        "4x(5min @ 105%\n3min @ 50%)",
        "(5:00 105%, 3:00 50%) x 4",
        "4 times 5 minutes at 105 percent with 3 minutes at 50 percent",
        "4*[5' (105%) + 180\" (50%)]",
        "4x\n  5min 105%\n  3min 50%",
    ],
)
def test_one_workout_in_many_spellings(text):
    assert outline(plan_from_text(text)) == FOUR_BY_FIVE


@pytest.mark.parametrize(
    ("length", "seconds"),
    [("30s", 30), ("1h30", 5400), ("1h", 3600), ("1h 30m", 5400), ("1.5 hours", 5400), ("5'", 300), ("1'30", 90), ("4:00", 240), ("1:30:00", 5400)],
)  # fmt: skip
def test_times(length, seconds):
    assert outline(plan_from_text(f"{length} 55%")) == [f"{seconds}s 0.55-0.55"]


@pytest.mark.parametrize(
    ("text", "metric", "scale", "low", "high"),
    [
        ("88%", None, "threshold", 0.88, 0.88),
        ("FTP", "power", "threshold", 1, 1),
        ("140-150bpm", "heart_rate", "absolute", 140, 150),
        ("85% LTHR", "heart_rate", "threshold", 0.85, 0.85),
        ("70-80% max HR", "heart_rate", "max_hr", 0.7, 0.8),
        ("8:00/mi", "pace", "absolute", 1609.344 / 480, 1609.344 / 480),
        ("18 km/h", "pace", "absolute", 5, 5),
        ("Z2", None, "threshold", 0.55, 0.75),
        ("zone 2 HR", "heart_rate", "threshold", 0.85, 0.9),
        ("run Z2", None, "threshold", 0.775, 0.877),  # 129% and 114% of the time per kilometre
        ("Z2 (140-150bpm)", "heart_rate", "absolute", 140, 150),
    ],
)
def test_targets(text, metric, scale, low, high):
    target = plan_from_text(f"30min {text}").steps[0].target
    assert (target.metric, target.scale) == (metric, scale)
    assert (target.low, target.high) == pytest.approx((low, high))


def test_a_title_a_zone_and_a_cadence_in_a_saved_file():
    workout = read_plan("Côte du mardi\r\n10min Z3 90-100rpm\r\n".encode("utf-16"))
    [step] = workout.steps
    assert (workout.name, step.target.zone, step.cadence.low) == ("Côte du mardi", 3, 90)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no steps"),
        ("45m easy", "minutes or metres"),
        ("800m @ 4:00", "add /km or /mi"),
        ("20min tempo", "names no exact target"),
        ("5x1k @ 5k pace", "names no exact target"),
        ("10min brisk", "“brisk” is not a known word"),
        ("10min 250", "has no unit"),
        ("30min max 140bpm", "only one end"),
        ("30min 80% HR", "of threshold or of maximum"),
        ("10min 200W 140bpm", "two targets"),
        ("10min ramp 50%", "two ends"),
        ("88%", "no length"),
        ("10min Z9", "no zone 9"),
        ("3x10min 88%, 10min 50%", "part of the repeat"),
        ("3x10min 88% 5min 50% 10min 60%", "part of the repeat"),
        ("3x(10min 88%", "brackets"),
        ("0x(10min)", "0 rounds"),
        ("400x(400x(400x(1s)))", "more than 500 steps"),
        pytest.param("(" * 5000 + "1s" + ")" * 5000, "nested", id="brackets"),
        pytest.param("1x " * 5000 + "1s", "nested", id="counts"),
        ("10x(10h)", "48 hours"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(InputError, match=r"^The plan cannot be read: .*\.$") as refusal:
        plan_from_text(text)
    assert reason in str(refusal.value)


PIECES = [
    *[
        "0",
        "1",
        "3",
        "45",
        "400",
        "1,5",
        "4:00",
        "99999999999",
        "x",
        "(",
        ")",
        ",",
        "/",
        "-",
        "@",
        "%",
        "'",
        '"',
        ":",
        ".",
        "#",
        "min",
        "s",
        "h",
        "m",
        "km",
        "/km",
        "/100m",
        "km/h",
        "W",
        "bpm",
        "rpm",
        "Z",
    ],
    *[
        "10min",
        "88%",
        "3x",
        "800m",
        "4:00/km",
        "ramp",
        "in",
        "rest",
        "easy",
        "wu",
        "cd",
        "open",
        "FTP",
        "HR",
        "max",
        "to",
        "->",
    ],
    *[" ", " ", " ", "\n", "\n- ", "\0", "\ud800"],
]


@seed(1)
@settings(max_examples=600, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text())
def test_any_text_gives_a_workout_or_a_reason(text):
    try:
        outcome = plan_from_text(text).model_dump_json()
    except InputError as error:
        outcome = str(error).encode().decode()
    assert "unforeseen" not in outcome
    assert "\0" not in outcome
