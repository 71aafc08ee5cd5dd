import pytest


@pytest.fixture
def sets(pacenote):
    pacenote("athlete set me --timezone UTC")
    return lambda: [
        (each["date"], each["exercise"], each["weight_kg"]) for each in pacenote("export").json["sets"]
    ]


def test_an_entry_is_said_back_and_the_same_again_is_more_sets(pacenote, sets):
    assert pacenote("log 'bench 85x8x3'").out.splitlines() == [
        "Logged for Wednesday 22 October (today):",
        "- “Bench Press”: 3 sets of 8 reps at 85 kg.",
        "“Bench Press” is a new exercise in the log.",
    ]
    assert pacenote("log bench 85x8x3 --json").json["added"] == 3
    assert sets() == [("2025-10-22", "Bench Press", 85)] * 6


def test_an_unclear_name_stores_nothing(pacenote, sets):
    pacenote("log 'hammer curl 12x10; cable curl 20x10'")
    refused = pacenote("log 'squat 100x5; curl 14x10'")
    assert refused.code == 1
    assert "“Cable Curl” or “Hammer Curl”" in refused.err
    assert len(sets()) == 2
    assert "“Curl” is a new exercise" in pacenote("log 'curl 14x10' --new").out


def test_undo_and_remove(pacenote, sets):
    pacenote("log 'bench 85x8x2, 58x8; squat 100x5'")
    assert "--undo" in pacenote("log 'bench 385x8' --date yesterday").out
    pacenote("log --undo")
    assert pacenote("log --remove 'bench 85x8x3'").code == 1
    pacenote("log --remove 'bench 58x8'")
    pacenote("log --remove squat")
    assert sets() == [("2025-10-22", "Bench Press", 85)] * 2


@pytest.mark.parametrize(
    "command", ["log --undo", "log --remove bench", "log 'bench 85x8' --date 2025-10-23", "log"]
)
def test_refusals(pacenote, sets, command):
    assert (pacenote(command).code, sets()) == (1, [])


def test_the_weight_unit_option(pacenote, sets, tmp_path):
    (tmp_path / "log.csv").write_text("Date,Exercise Name,Weight,Reps\n2025-10-20 18:00:00,Squat,100,5\n")
    refused = pacenote("import log.csv")
    assert refused.code == 1
    assert "--weight-unit" in refused.err
    assert pacenote("import log.csv --weight-unit lb --json").json["added"] == 1
    assert sets() == [("2025-10-20", "Squat", pytest.approx(45.359237))]
