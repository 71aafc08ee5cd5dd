"""Real logs, held to totals that other software computed."""

import json

import pytest

from importers import Options, export_athlete, import_paths
from store.lifting import logged_sets

SESSIONS = {
    "fitnotes-unit-column.csv": 0,
    "hevy-kg.csv": 17,
    "strong-2017-layout.csv": 0,
    "strong-comma.csv": 129,
    "strong-semicolon.csv": 23,
}
KG = Options(weight_unit="kg")


@pytest.fixture(scope="session")
def expected(corpus):
    return json.loads((corpus / "expected.json").read_text(encoding="utf-8"))


def totals(sets):
    return len(sets), sum(s.reps or 0 for s in sets), sum((s.reps or 0) * (s.weight_kg or 0) for s in sets)


@pytest.mark.parametrize("name", SESSIONS)
def test_totals_and_a_second_import(corpus, expected, file, name):
    path, reference = corpus / "strength" / name, expected[f"strength/{name}"]
    report = import_paths(file, [path], KG)
    assert (report.added, report.skips) == (reference["row_count"], [])
    again = import_paths(file, [path], KG)
    assert (again.added, again.merged, again.failed) == (0, 0, False)

    sets = logged_sets(file)
    wanted = tuple(reference[key] for key in ("row_count", "total_reps", "volume_in_file_unit"))
    assert totals(sets) == pytest.approx(wanted, abs=0.06)
    assert len({each.exercise for each in sets}) == reference["exercise_count"]
    assert len({(each.day, each.started) for each in sets}) == reference["workout_count"]
    assert (str(sets[0].day), str(sets[-1].day)) == (reference["first_date"], reference["last_date"])
    for exercise, top in reference["top_exercises"].items():
        weights = [each.weight_kg for each in sets if each.exercise == exercise]
        assert (len(weights), max(weights)) == (top["sets"], top["max_weight"])
    assert len(file.activities(sport="strength")) == SESSIONS[name]


@pytest.mark.parametrize("name", ["garmin-fr965-bike-then-strength.fit", "garmin-fr965-strength-sets.fit"])
def test_a_watchs_sets(corpus, expected, file, name):
    reference = expected[f"activities/{name}"]["strength"]
    reports = [import_paths(file, [corpus / "activities" / name]) for _ in range(2)]
    assert [report.sets_added for report in reports] == [reference["active_sets"], 0]
    assert totals(logged_sets(file)) == (reference["active_sets"], reference["reps"], reference["volume_kg"])


def test_overlapping_parts_make_the_whole(corpus, bring, file):
    header, *rows = (corpus / "strength/hevy-kg.csv").read_text(encoding="utf-8").splitlines()
    bring("\n".join([header, *rows[:205]]), "\n".join([header, *rows[130:]]))
    assert totals(logged_sets(file)) == (330, 4411, 165952)
    assert len(file.activities()) == 17


def test_a_round_trip(corpus, athlete, bring, file):
    paths = [corpus / "strength/strong-semicolon.csv", corpus / "activities/garmin-fr965-strength-sets.fit"]
    import_paths(file, paths)
    export, other = export_athlete(file), athlete(name="Other", now="2026-12-01T12:00:00Z")
    assert bring(export).added == 0
    bring(export, into=other)
    assert export_athlete(other)["sets"] == export["sets"]
    assert import_paths(other, paths).sets_added == 0
    assert len(other.activities()) == 24
