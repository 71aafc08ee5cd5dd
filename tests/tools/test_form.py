import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from analytics.form.scores import AssessmentInput
from importers import export_athlete, import_paths
from store.scored_sets import add_scored_set
from tests.sets import CLEAN, TIRING, scored
from tools.form.compare import compare_set_form
from tools.form.criteria import get_exercise_criteria
from tools.form.rep_trends import analyze_rep_trends


def post(file, columns, weight_kg=None, days_ago=0, **changed):
    then = replace(file, now=file.now - timedelta(days=days_ago))
    add_scored_set(then, AssessmentInput(**scored(columns, **changed)), weight_kg)


@pytest.fixture
def file(athlete):
    made = athlete()
    post(made, {name: [7.0] * 5 for name in TIRING}, 16, days_ago=7)
    post(made, CLEAN, 20)
    post(made, {"Depth": [6]}, exercise_id=10, exercise_name="Weighted Squats")
    post(made, TIRING, 20)
    return made


def test_the_latest_set_in_full(file):
    assert analyze_rep_trends(file).narrative == snapshot("""\
Dumbbell Shoulder Press, set 2 on Wednesday 22 October (today): 12 reps at 20 kg, 7.3/10, good.
Fatigue showed: 5 criteria declined, and scores went from 8.4/10 to 6.0/10.
Form began to go at rep 5, and elbow path fell furthest.
Strongest: starting position, at 7.8/10.
Weakest: elbow path, at 6.6/10, lowest on reps 11 and 12.
Consistency: 7.0/10.
Rep by rep: 8.6, 8.5, 8.2, 8.1, 7.7, 7.5, 7.3, 7.0, 6.6, 6.3, 6.0, 5.7.
By criterion:
- Starting position: 7.8/10, declining by 2 points, lowest on reps 11 and 12.
- Top position: 7.1/10, declining by 2.5 points, lowest on reps 10, 11 and 12.
- Elbow path: 6.6/10, declining by 2.9 points, lowest on reps 11 and 12.
- Tempo: 7.6/10, declining by 2.5 points, lowest on reps 10, 11 and 12.
- Core stability: 7.4/10, declining by 2.3 points, lowest on reps 11 and 12.
Cues: Keep your elbows under your wrists, slightly forward. Finish with your upper arms beside your ears. Ribs down, and brace before you press.
Drop the weight by about 10%, to 18 kg: form did not hold.\
""")


@pytest.mark.parametrize(
    ("arguments", "score"),
    [
        ({"set_number": 1}, 9),
        ({"exercise": "squat"}, 6),
        ({"period": "last week"}, 7),
        ({"exercise": "press"}, 7.285),
    ],
)
def test_choosing_a_set(file, arguments, score):
    assert analyze_rep_trends(file, **arguments).data.overall_score == pytest.approx(score)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"set_number": 3}, "There is no set 3"),
        ({"exercise": "snatch"}, "no sets with form scores of “snatch”"),
        ({"rep": 12}, "Elbow path: 4.8/10"),
        ({"rep": 13}, "no scores for rep 13"),
        ({"exercise": "squat"}, "left out: stance, knee tracking"),
    ],
)
def test_what_is_not_there_is_not_invented(file, arguments, said):
    assert said in analyze_rep_trends(file, **arguments).narrative


def test_across_sets_and_sessions(file):
    result = compare_set_form(file, sets=[1])
    assert result.data.change == pytest.approx(7.285 - 9)
    assert [each.mean_score for each in result.data.sessions] == pytest.approx([7, (9 + 7.285) / 2])
    assert result.narrative == snapshot("""\
Set 2 scored 7.3/10, 1.7 points lower than set 1 at 9.0/10.
Elbow path fell from 9.0/10 to 6.6/10.
Top position fell from 9.0/10 to 7.1/10.
Dumbbell Shoulder Press on Wednesday 22 October (today):
- Set 1: 8 reps at 20 kg, 9.0/10, excellent.
- Set 2: 12 reps at 20 kg, 7.3/10, good; form went at rep 5.
That session averaged 1.1 points higher than the one before.
By session, oldest first:
- Wednesday 15 October (7 days ago): 7.0/10 over 1 set, up to 16 kg.
- Wednesday 22 October (today): 8.1/10 over 2 sets, up to 20 kg.\
""")


@pytest.mark.parametrize("sets", [[5], [0], [1, 9]])
def test_comparing_with_a_set_that_was_not_done(file, sets):
    result = compare_set_form(file, sets=sets)
    assert (result.data.change, "only 2 scored sets" in result.narrative) == (None, True)


def test_a_lighter_weight_is_in_the_athletes_units(athlete):
    file = athlete(units="imperial")
    post(file, TIRING, 50 * 0.45359237)
    assert "to 45 lb" in analyze_rep_trends(file, about="weight").narrative


def test_criteria(athlete):
    file = athlete()
    assert get_exercise_criteria(file, exercise=10).data.name == "Weighted Squats"
    assert [each.id for each in get_exercise_criteria(file, exercise="curl").data.candidates] == [2, 6, 11]
    assert get_exercise_criteria(file, exercise="snatch").data.criteria == []


def test_scored_sets_survive_an_export(file, athlete):
    Path("me.json").write_text(json.dumps(export_athlete(file)))
    copy = athlete(name="Copy")
    for _ in range(2):
        import_paths(copy, ["me.json"])
    assert compare_set_form(copy).narrative == compare_set_form(file).narrative
