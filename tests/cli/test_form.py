import json
from pathlib import Path

import pytest

from tests.sets import TIRING, scored


@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ","), ("\t", ".")])
def test_a_table_and_json_give_the_same(pacenote, settings, separator, mark):
    rows = [["Rep", *TIRING], *([n, *row] for n, row in enumerate(zip(*TIRING.values(), strict=True), 1))]
    Path("set.csv").write_text(
        "\n".join(separator.join(str(cell).replace(".", mark) for cell in row) for row in rows)
    )
    Path("set.json").write_text(json.dumps(scored(TIRING, recognition_confidence=1)))
    from_table = pacenote("form set.csv --exercise 'shoulder press' --json").json
    assert from_table == pacenote("form set.json --json").json
    assert from_table["overall_score"] == pytest.approx(7.285)
    assert not settings.home.exists()


def test_remarks_beside_and_among_the_scores_are_passed_over(pacenote):
    Path("set.csv").write_text("Squats\nRep,Depth,Remarks\n,points,\n1,8,fine\n2,6,slow\n")
    assert pacenote("form set.csv --exercise squat --json").json["aggregated_scores"] == {"Depth": 7}


def test_a_stored_set_can_be_asked_about(pacenote):
    Path("set.json").write_text(json.dumps(scored(TIRING)))
    pacenote("athlete set me")
    assert "Rule-based" in pacenote("form set.json --athlete me --weight 20kg").out
    assert "to 18 kg" in pacenote("ask 'Should I drop the weight?'").out


@pytest.mark.parametrize(
    ("content", "options", "remedy"),
    [
        ("rep,Tempo\n1,8\n", "", "--exercise"),
        ("rep,Tempo\n1,11\n", "--exercise squat", "from 0 to 10"),
        ("rep,Tempo\n1,NaN\n", "--exercise squat", "from 0 to 10"),
        ("rep,Tempo\n1,8\n1,7\n", "--exercise squat", "repeated"),
        ("rep,Tempo\n1,8,5\n", "--exercise squat", "more cells"),
        ("Tempo,Depth\n8,7\n", "--exercise squat", "column named rep"),
        ("rep,Tempo\n1,8\n", "--exercise curl", "Hammer Curls"),
        ('{"rep_scores": [', "--exercise squat", "JSON is broken"),
    ],
)
def test_a_bad_file_says_why(pacenote, content, options, remedy):
    Path("set.txt").write_text(content)
    outcome = pacenote(f"form set.txt {options}")
    assert (outcome.code, remedy in outcome.err) == (1, True)


def test_exercises(pacenote):
    assert len(pacenote("exercises").out.splitlines()) == 15
    assert pacenote("exercises 'Squat (Barbell)' --json").json["id"] == 10
    assert "Hammer Curls" in pacenote("exercises curl").err
