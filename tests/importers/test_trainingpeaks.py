import json
from collections import Counter
from datetime import datetime

import pytest

from importers import export_athlete, import_paths
from tests.importers.files import STRAVA_RUN, fit, samples, session, strava

HEADER = "Title,WorkoutType,PlannedDuration,WorkoutDay,DistanceInMeters,TimeTotalInHours,HeartRateAverage,TSS"
RUN = "Easy,Run,0.5,2025-03-04,1805.5,0.1675,141,12.5"  # the run of `STRAVA_RUN`, in 603 s
LONGER = "Again,Run,,2025-03-04,2000,0.18,141,14"
EITHER_ORDER = pytest.mark.parametrize("order", [list, reversed])


def peaks(*rows):
    return "\n".join([HEADER, *rows])


def test_a_real_history(corpus, file):
    key = "history/trainingpeaks-triathlete.csv"
    reference = json.loads((corpus / "expected.json").read_text(encoding="utf-8"))[key]
    report = import_paths(file, [corpus / key])
    done, off = reference["completed_rows"], reference["by_sport"]["Day Off"]
    assert Counter(skip.reason for skip in report.skips) == {
        "it is a day off, not an activity.": off,
        "it was planned, but not done.": reference["row_count"] - done - off,
    }
    assert sum(each.counted for each in file.activities()) == done
    days = file.daily_volume("run").values()
    assert sum(day.count for day in days) == reference["run_count"]
    assert sum(day.distance_m for day in days) / 1000 == pytest.approx(reference["run_km"], abs=0.01)
    again = import_paths(file, [corpus / key])
    assert (again.added, again.merged) == (0, 0)


@pytest.mark.parametrize("content", [peaks(RUN), peaks(RUN).replace(",", ";").replace(".", ",")])
def test_a_row(only, content):
    run = only(content, timezone="Pacific/Auckland")
    assert (run.sport, run.name, str(run.local_date), run.flags) == (
        "run",
        "Easy",
        "2025-03-04",
        ["day_only"],
    )
    assert (run.distance_m, run.moving_s, run.avg_hr, run.load) == (1805.5, 603, 141, 12.5)


@pytest.mark.parametrize("rows", [[RUN, LONGER], ["Commute,Bike,,2025-03-04,9000,0.5,,"] * 2])
def test_two_sessions_on_a_day_stay_two(bring, file, rows):
    bring(peaks(rows[0]), peaks(*rows), peaks(*rows))
    assert [each.counted for each in file.activities()] == [True, True]


def test_they_stay_two_through_an_export(bring, file):
    bring(peaks(RUN, LONGER))
    export = export_athlete(file)
    for each in export["activities"]:
        each |= {"id": f"other {each['id']}", "start_utc": "2025-04-04T12:00:00Z", "local_date": "2025-04-04"}
    bring(export)
    assert [(each.counted, each.flags) for each in file.activities()] == [(True, ["day_only"])] * 4


def test_a_measured_row_listed_twice_counts_once(bring):
    assert bring(peaks(RUN, RUN)).added == 1


@EITHER_ORDER
@pytest.mark.parametrize(
    "other", [strava(STRAVA_RUN), fit(samples(), session(metres=1810))], ids=["csv", "fit"]
)
def test_another_source_joins_the_right_one_and_gives_its_start(bring, file, order, other):
    bring(*order([peaks(LONGER, RUN), other]))
    assert [(each.load, each.start_utc, each.flags) for each in file.activities()] == [
        (14, datetime.fromisoformat("2025-03-04T12:00Z"), ["day_only"]),
        (12.5, datetime.fromisoformat("2025-03-04T07:30Z"), []),
    ]


@EITHER_ORDER
@pytest.mark.parametrize(
    "row", [LONGER, "Easy,Run,,2025-03-05,1810,0.1675,,", "Spin,Bike,,2025-03-04,,0.1675,,"]
)
def test_a_similar_session_is_not_swallowed(bring, file, order, row):
    bring(*order([peaks(row), strava(STRAVA_RUN.replace("7:30:00 AM", "12:00:00 PM"))]))
    assert [each.counted for each in file.activities()] == [True, True]


@EITHER_ORDER
def test_a_session_on_a_trip_can_have_another_date_at_home(only, order):
    run = only(*order([peaks(RUN.replace("03-04", "03-03")), strava(STRAVA_RUN)]))
    assert str(run.local_date) == "2025-03-03"


@EITHER_ORDER
def test_sessions_without_a_distance_merge_by_duration(only, order):
    yoga = strava('1,"Mar 4, 2025, 7:30:00 AM",Morning,Yoga,1805,0,1805.0,1805.0,0.0,,,,')
    assert only(*order([peaks("Stretch,Other,,2025-03-04,0,0.5,,"), yoga])).sport == "yoga"


def test_an_unknown_type_is_named(bring):
    assert "“Brick” is counted as other" in bring(peaks(RUN.replace("Run", "Brick"))).notes[0]


def test_what_cannot_be_read_says_why(refusal):
    assert "no TimeTotalInHours column" in refusal(peaks(RUN).replace("TimeTotalInHours", "Hours"))
    assert "no duration" in refusal(peaks("Easy,Run,,2025-03-04,5000,,,"))
    assert "fewer cells" in refusal(peaks("Easy,Run,,2025-03-04,5000,0.4"))
