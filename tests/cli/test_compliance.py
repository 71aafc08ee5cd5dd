import json
from pathlib import Path

import pytest

from tests.support import AS_PLANNED, SWEET_SPOT, watts


@pytest.fixture
def ride():
    power = watts((2, 0), *AS_PLANNED)
    Path("ride.csv").write_text(
        "secs,watts\n" + "".join(f"{at},{each:.0f}\n" for at, each in enumerate(power))
    )


def test_it_needs_no_athlete_and_stores_nothing(pacenote, ride, settings):
    report = pacenote(f"compliance '{SWEET_SPOT}' ride.csv --ftp 250 --json").json
    assert [each["start_s"] for each in report["segments"]] == [120, 720, 1320, 1620, 2220, 2520, 3120]
    assert (report["overall_pct"], report["grade"]) == (100, "A")
    assert not settings.home.exists()


def test_a_table_and_a_plot_that_keep_a_name_as_text(pacenote, ride):
    Path("[red]$x^$.txt").write_text(SWEET_SPOT)
    outcome = pacenote("compliance '[red]$x^$.txt' ride.csv --ftp 250 --plot ride.png")
    assert ["Rep", "2", "27:00", "10:00", "10:00", "220", "W", "220", "W", "100%"] in map(
        str.split, outcome.out.splitlines()
    )
    assert Path("ride.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (f"'{SWEET_SPOT}' ride.csv", "--ftp"),
        (f"'{SWEET_SPOT}' ride.csv --ftp 0", "between 30 and 700"),
        (f"'{SWEET_SPOT}' missing.fit --ftp 250", "Check the path"),
        (f"'{SWEET_SPOT}' --ftp 250", "Name the activity"),
        ("missing.zwo ride.csv --ftp 250", "Check the path"),
        ("'6x(800m @ 4:00/km, 2min easy)' ride.csv", "recorded no pace"),
        (f"'{SWEET_SPOT}' ride.csv --ftp 250 --plot ride.doc", ".png"),
        (f"'{SWEET_SPOT}' ride.csv --ftp 250 --plot no/ride.png", "Choose another path"),
    ],
)
def test_failures_name_a_remedy(pacenote, ride, arguments, remedy):
    outcome = pacenote(f"compliance {arguments}")
    assert (outcome.code, outcome.out, remedy in outcome.err) == (1, "", True)


def test_a_plan_is_added_matched_and_removed(pacenote):
    ride = {"sport": "ride", "start_utc": "2025-10-21T08:00:00Z", "moving_s": 3300}
    Path("ride.json").write_text(json.dumps({"activities": [ride]}))
    for command in ("athlete set me --timezone UTC", "import ride.json"):
        pacenote(command)

    def status(command):
        return [each["status"] for each in pacenote(f"plan {command} --json").json["plans"]]

    assert status(f"add '{SWEET_SPOT}' --date 2025-10-20") == ["missed"]
    assert status("match 2025-10-20 2025-10-21") == ["matched"]
    assert status(f"add '{SWEET_SPOT}' --date tomorrow") == ["to_come"]
    assert "3 rounds of (10:00 at 88%, 5:00 at 56%)" in pacenote("ask 'What is planned for tomorrow?'").out
    pacenote("plan remove 2025-10-20")
    assert status("list") == ["to_come"]
    assert "plan list" in pacenote("plan remove 2025-10-20").err
