import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.form.judging import load_advice
from analytics.form.scores import AssessmentInput
from analytics.form.trends import analyze, category_of
from tests.sets import CLEAN, TIRING, scored


def analysis(columns):
    return analyze(AssessmentInput(**scored(columns)))


def test_the_tiring_set():
    found = analysis(TIRING)
    assert (found.overall_score, found.consistency_score) == (
        pytest.approx(7.285),
        pytest.approx(7.04, abs=0.005),
    )
    assert {each.trend for each in found.criterion_trends} == {"declining"}
    assert (found.fatigue_detected, found.category) == (True, "good")
    assert (found.strongest_criterion, found.weakest_criterion) == ("Starting position", "Elbow path")
    # Reps 1 to 3 average 8.44. Rep 4 is at 8.1, and rep 5, at 7.7, is the first over half a point lower.
    assert found.breakdown_rep == 5
    elbow = found.criterion_trends[2]
    assert (elbow.trend_magnitude, elbow.weakest_reps) == (pytest.approx(8.0 - 5.1), [11, 12])


@pytest.mark.parametrize(
    ("scores", "trend"),
    [
        ([9], "stable"),
        ([9, 8], "declining"),
        ([9, 2, 9], "stable"),
        ([6, 7, 8], "improving"),
        ([9, 9, 1, 8, 8], "declining"),
        ([8.3, 8.3, 8.3, 7.8, 7.8, 7.8], "stable"),
    ],
)
def test_short_sets_compare_halves_and_half_a_point_is_no_trend(scores, trend):
    assert analysis({"Tempo": scores}).criterion_trends[0].trend == trend


def test_one_declining_criterion_is_not_fatigue():
    assert not analysis({"Tempo": [9, 9, 6, 6], "Depth": [8, 8, 8, 8]}).fatigue_detected


def test_one_bad_rep_is_not_where_form_went():
    assert analysis({"Tempo": [9, 9, 9, 5, 9, 9, 9, 7, 7]}).breakdown_rep == 8


def test_a_missing_score_is_left_out():
    found = analysis({"Tempo": [8, None, 8], "Depth": [6, 6, None]})
    assert (found.overall_score, found.consistency_score, found.per_rep_averages) == (7, 10, [7, 6, 8])


def test_reps_are_put_in_order_and_spellings_joined():
    reps = [{"rep_number": 2, "scores": {"elbow_path": 5}}, {"rep_number": 1, "scores": {"Elbow path": 9}}]
    (trend,) = analyze(AssessmentInput(**scored({}, rep_scores=reps))).criterion_trends
    assert (trend.criterion, trend.trend) == ("Elbow path", "declining")


@pytest.mark.parametrize(
    ("score", "category"),
    [(8.5, "excellent"), (8.49, "good"), (7, "good"), (5, "needs_improvement"), (4.99, "poor")],
)
def test_categories(score, category):
    assert category_of(score) == category


@pytest.mark.parametrize(
    ("columns", "advice"),
    [
        (TIRING, "drop"),
        (CLEAN, "may_add"),
        ({"A": [8] * 5, "B": [7] * 5}, "keep"),
        ({name: [9] * 8 + [7.5, 7] for name in "AB"}, "stop_sooner"),
        ({"A": [9] * 5, "B": [2] * 5}, "drop_a_lot"),
    ],
)
def test_load_advice(columns, advice):
    assessment = AssessmentInput(**scored(columns))
    assert load_advice(assessment, analyze(assessment)) == advice


@given(st.lists(st.lists(st.integers(0, 100), min_size=3, max_size=3), min_size=2, max_size=15))
def test_against_numpy(rows):
    table = np.array(rows) / 10
    found = analysis(dict(zip("ABC", table.T.tolist(), strict=True)))
    assert found.overall_score == pytest.approx(table.mean())
    assert found.consistency_score == pytest.approx(
        max(10 - 3 * table.std(axis=0, ddof=1).mean(), 0), abs=1e-9
    )
    assert found.breakdown_rep is not None or not any(
        each.trend == "declining" for each in found.criterion_trends
    )
