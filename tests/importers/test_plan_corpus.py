import json

import pytest

from importers.plans import plan_from_json, read_plan
from importers.samples import read_activity
from tests.importers.plan_files import outline


@pytest.fixture
def expected(corpus):
    """The files of these formats, each with what is known of it."""
    known = json.loads((corpus / "expected.json").read_text())

    def of(*formats):
        found = [
            ((corpus / name).read_bytes(), facts)
            for name, facts in known.get("files", known).items()
            if isinstance(facts, dict) and facts.get("format") in formats
        ]
        assert found
        return found

    return of


def test_lengths_and_counts(expected):
    for data, facts in expected("zwo", "erg", "mrc", "json-plan"):
        steps = read_plan(data).steps
        assert sum(step.seconds for step in steps) == pytest.approx(facts["duration_s"])
        assert len(steps) == facts.get("step_count", len(steps))


def test_erg_and_mrc_targets(expected):
    for data, facts in expected("erg", "mrc"):
        workout = read_plan(data)
        highest = max(step.target.high for step in workout.steps) * (100 if facts["format"] == "mrc" else 1)
        assert (highest, workout.ftp_w) == (facts["max_target"], facts["ftp"])


def test_each_json_form_gives_the_flat_steps(expected):
    for data, _ in expected("json-plan"):
        whole = json.loads(data)
        flat = [(s["seconds"], s["low_pct_ftp"] / 100, s["high_pct_ftp"] / 100) for s in whole["steps"]]
        for form in (whole, whole["original"], {"steps": whole["steps"]}):
            assert [(s.seconds, s.target.low, s.target.high) for s in plan_from_json(form).steps] == flat
        assert (read_plan(data).name, read_plan(data).ftp_w) == (whole["name"], whole["ftp_watts"])


@pytest.mark.parametrize(
    ("name", "count", "number", "step"),
    [
        ("plans/garmin-half-mile-repeats.fit", 6, 1, "work 804.67m 4.47-4.877"),
        ("plans/trainerroad-workout.fit", 5, 2, "2700s 205-236"),
        ("plans/trainingpeaks-heart-rate.fit", 2, 0, "600s 140-160"),
        ("executions/wahoo-vo2max-ride.plan.fit", 19, 10, "cooldown 600s 112-140"),
        ("executions/wahoo-vo2max-ride.fit", 18, 0, "300s 0-156"),
        ("executions/garmin-edge530-hiit-abandoned.fit", 48, 9, "work 30s 372-516"),
        ("executions/garmin-fr965-run-power-test.fit", 12, 8, "recovery 180s 1-118"),
    ],
)
def test_fit_steps(corpus, name, count, number, step):
    workout = read_plan((corpus / name).read_bytes())
    assert len(workout.steps) == count
    assert outline(workout)[[each.number for each in workout.steps].index(number)] == step


@pytest.mark.parametrize(
    ("name", "ftp_w"), [("garmin-edge530-hiit-abandoned", 248), ("garmin-fr965-run-power-test", 347)]
)
def test_a_device_gives_its_steps_and_ftp(corpus, name, ftp_w):
    record = read_activity((corpus / f"executions/{name}.fit").read_bytes())
    assert record.device_ftp_w == ftp_w
    assert {lap.step for lap in record.laps} - {None} <= {step.number for step in record.workout.steps}


def test_power_tables(expected):
    for data, facts in expected("power-csv"):
        record = read_activity(data)
        assert len(record.streams.time_s) == facts["record_count"]
        assert record.avg_power_w == pytest.approx(facts["avg_power"], abs=0.06)
