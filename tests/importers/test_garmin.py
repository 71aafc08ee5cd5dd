import json
import unicodedata
from collections import Counter
from datetime import datetime

import pytest

from importers import import_paths
from tests.importers.files import STRAVA_RUN, fit, samples, session, strava

HEADER = (
    "Activity Type,Date,Favorite,Title,Distance,Time,Avg HR,Avg Run Cadence,Avg Pace,Total Ascent,"
    "Avg Stride Length,Training Stress Score®,Moving Time,Elapsed Time"
)
# 160 steps a minute of 1.25 m for 75 minutes are 15 km, or 9.32 miles.
RUN = {
    "kind": "Running",
    "date": "2025-03-14 07:30:00",
    "favorite": "false",
    "title": "Hills",
    "distance": "15.00",
    "time": "01:15:00",
    "hr": "150",
    "cadence": "160",
    "pace": "5:00",
    "climb": "1,079",
    "stride": "1.25",
    "load": "0.0",
    "moving": "01:14:30",
    "elapsed": "01:20:00",
}
IN_MILES = {"distance": "9.32", "pace": "8:03"}
NO_STEPS = {"cadence": "--", "stride": "--"}
EITHER_ORDER = pytest.mark.parametrize("order", [list, reversed])


def garmin(*rows, header=HEADER):
    return "\n".join([header, *(",".join(f'"{c}"' for c in (RUN | row).values()) for row in rows or [{}])])


def short_run(date):
    """The run of `STRAVA_RUN` and of the FIT file, which began at 07:30 UTC."""
    times = {"time": "00:10:00", "moving": "00:10:00", "elapsed": "00:10:50"}
    return garmin({"date": date, "distance": "1.81", "stride": "1.13"} | times)


@pytest.mark.parametrize("name", ["de-km", "en-km-decimal-comma", "en-miles", "sv-km-multisport"])
def test_real_histories(corpus, file, name):
    key = f"history/garmin-{name}.csv"
    reference = json.loads((corpus / "expected.json").read_text(encoding="utf-8"))[key]
    assert import_paths(file, [corpus / key]).skips == []
    activities = file.activities()
    runs = [each for each in activities if each.sport == "run"]
    assert (len(activities), len(runs)) == (reference["row_count"], reference["run_count"])
    assert sum(each.distance_m or 0 for each in runs) / 1000 == pytest.approx(reference["run_km"], abs=0.01)
    days = [str(activities[n].local_date) for n in (-1, 0)]
    assert days == [reference["first_date"], reference["last_date"]]
    again = import_paths(file, [corpus / key])
    assert (again.added, again.merged) == (0, 0)
    if name.startswith("sv"):
        sports = Counter(each.sport for each in activities)
        assert [sports[each] for each in ("strength", "ride", "swim", "ski")] == [283, 116, 38, 27]
        assert all(100 <= each.distance_m <= 5000 for each in activities if each.sport == "swim")


def test_a_row(only):
    run = only(garmin())
    assert (run.sport, run.name, run.moving_s, run.elapsed_s) == ("run", "Hills", 4500, 4800)
    assert (run.distance_m, run.elevation_gain_m, run.avg_hr, run.load) == (15000, 1079, 150, None)


@pytest.mark.parametrize("stride", ["1.25", "4.10"])
def test_strides_show_miles_whatever_the_option_says(only, stride):
    run = only(garmin(IN_MILES | {"stride": stride}), distance_unit="km")
    assert (run.distance_m, run.elevation_gain_m) == pytest.approx((9.32 * 1609.344, 1079 * 0.3048))


def test_without_strides_the_unit_must_be_given(refusal, only):
    rides = garmin(NO_STEPS | {"kind": "Cycling"})
    assert "--distance-unit km or --distance-unit mi" in refusal(rides)
    assert only(rides, distance_unit="mi").distance_m == pytest.approx(15 * 1609.344)


def test_exports_in_two_units_are_not_read_as_one(refusal):
    assert "others in miles" in refusal(garmin({}, {}, IN_MILES, IN_MILES), distance_unit="km")


def test_decimal_commas_under_english_headings(only):
    run = only(garmin({"distance": "15,00", "stride": "1,25", "climb": "1.079", "time": "01:15:00,5"}))
    assert (run.distance_m, run.elevation_gain_m, run.moving_s) == (15000, 1079, 4500.5)


@pytest.mark.parametrize(
    ("kind", "distance", "unit", "metres"),
    [
        ("Pool Swim", "1,500", "km", 1500),
        ("Pool Swim", "1,500", "mi", 1371.6),
        ("Open Water Swimming", "1.50", "km", 1500),
        ("Track Running", "12,400", "km", 12400),
        ("Track Running", "800", "mi", 800),
        ("Cycling", "40.00", "km", 40000),
    ],
)
def test_short_units(only, kind, distance, unit, metres):
    content = garmin(NO_STEPS | {"kind": kind, "distance": distance})
    assert only(content, distance_unit=unit).distance_m == pytest.approx(metres)


@pytest.mark.parametrize("time", ["15:00.0", "1:15", "75:00", "1:15:00 AM"])
@pytest.mark.parametrize("others", [{}, {"moving": "14:30.0", "elapsed": "20:00.0"}])
def test_a_time_that_a_spreadsheet_changed(only, time, others):
    run = only(garmin({"time": time} | others))
    assert (run.moving_s, run.elapsed_s) == (4500, None if others else 4800)


def test_a_shortened_time_that_nothing_settles(refusal):
    lifting = {"kind": "Strength Training", "distance": "0.00", "time": "15:00.0", "elapsed": "20:00.0"}
    assert "as Garmin wrote it" in refusal(garmin(lifting))


def test_a_multisport_row_does_not_double_its_legs(bring, file):
    report = bring(garmin({}, NO_STEPS | {"kind": "Multisport", "date": "2025-03-14 06:00:00"}))
    assert [each.sport for each in file.activities()] == ["run"]
    assert "FIT file" in report.skips[0].reason


def test_an_unknown_type_is_named(bring):
    assert "“Bouldern” is counted as other" in bring(garmin({"kind": "Bouldern"})).notes[0]


def test_a_row_cut_short(refusal):
    assert "fewer cells" in refusal(garmin().partition(',"150"')[0])


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Activiteittype,Datum,Favoriet,Titel,Afstand,Tijd,Gem. HS", "Hardlopen"),
        ("Type d'activité,Date,Favori,Titre,Distance,Durée,Fréquence cardiaque moyenne", "Course à pied"),
        ("Tipo de actividad,Fecha,Favorito,Título,Distancia,Tiempo,Frecuencia cardiaca media", "Carrera"),
    ],
)
def test_other_languages(only, header, kind):
    run = only(f"{header}\n{kind},2025-03-14 07:30:00,false,A,5.00,00:30:00,150", distance_unit="km")
    assert (run.sport, run.distance_m, run.moving_s, run.avg_hr) == ("run", 5000, 1800, 150)


def test_accents_as_a_mac_may_save_them(only):
    content = garmin({"kind": "Löpning"}, header=HEADER.replace("Avg Stride Length", "Medelsteglängd"))
    run = only(unicodedata.normalize("NFD", content))
    assert (run.sport, run.distance_m) == ("run", 15000)


def test_another_time_zone_does_not_double_the_history(bring, file):
    lifting = NO_STEPS | {"kind": "Strength Training", "date": "2025-03-14 18:00:00", "distance": "0.00"}
    bring(garmin({}, lifting))
    assert bring(garmin({}, lifting), timezone="America/Denver").merged == len(file.activities()) == 2


def test_dates_are_local(only):
    run = only(garmin(), timezone="Asia/Tokyo")
    assert run.start_utc == datetime.fromisoformat("2025-03-13T22:30Z")
    assert str(run.local_date) == "2025-03-14"


@EITHER_ORDER
@pytest.mark.parametrize(
    "date", ["2025-03-04 07:30:00", "2025-03-04 13:00", "2025-03-03 23:30", "2025-03-04"]
)
@pytest.mark.parametrize(
    "other", [strava(STRAVA_RUN), fit(samples(), session(metres=1805.5))], ids=["csv", "fit"]
)
def test_it_merges_at_home_and_on_a_trip(only, order, date, other):
    run = only(*order([short_run(date), other]))
    assert (run.start_utc, str(run.local_date)) == (datetime.fromisoformat("2025-03-04T07:30Z"), date[:10])
    assert (run.distance_m, run.flags) == (1805.5, [])


@EITHER_ORDER
@pytest.mark.parametrize("date", ["2025-03-04 17:12:00", "2025-03-05 07:30:00"])
def test_the_same_route_at_another_time_is_another_run(bring, order, date):
    assert bring(*order([short_run(date), strava(STRAVA_RUN)])).added == 2
