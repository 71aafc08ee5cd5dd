import gzip
import io
import tracemalloc
import zipfile

import pytest

from importers import sources
from tests.importers.files import CYCLING, FIT_START, fit, gpx, samples, session, strava

RUN = fit(samples(), session())


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_strava_archive_joins_its_summary_and_its_recordings(bring, file):
    archive = zipped(
        {
            "activities/1.fit.gz": gzip.compress(RUN),
            "activities.csv": strava(),
            "media/photo.jpg": b"\xff\xd8",
            "__MACOSX/._activities.csv": b"\0",
            "clubs.csv": "Club ID,Club Name\n",
        }
    )
    report = bring(archive)
    assert (report.added, report.merged) == (3, 1)
    assert [skip.source.rpartition("/")[2] for skip in report.skips] == ["clubs.csv"]
    run = file.activities(sport="run")[0]
    assert (run.name, run.distance_m) == ("Café loop", 1850)  # Strava's title, and the device's distance
    again = bring(archive)
    assert (again.added, again.merged, len(file.activities())) == (0, 0, 3)


def test_a_garmin_archive_of_archives(bring):
    ride = fit(session(CYCLING, start=FIT_START + 86400))
    inner = zipped({"a.fit": RUN, "b.fit": ride, "steps.fit": fit(file_type=32)})
    report = bring(zipped({"DI_CONNECT/DI-Connect-Uploaded-Files/UploadedFiles_0-_Part1.zip": inner}))
    assert (report.added, report.skipped) == (2, 1)


def test_real_files_give_the_same_from_an_archive_as_from_their_folder(bring, file, athlete, corpus):
    paths = sorted(each for each in (corpus / "history/runner-gpx-folder").rglob("*") if each.is_file())[:5]
    bring(zipped({each.name: each.read_bytes() for each in paths}))
    bring(*(each.read_bytes() for each in paths), into=(loose := athlete(name="Loose")))
    assert len(file.activities()) == 5
    assert [each.distance_m for each in file.activities()] == [each.distance_m for each in loose.activities()]


@pytest.mark.parametrize("name", ["../run.gpx", "/run.gpx", "a\\..\\..\\run.gpx", "C:/run.gpx"])
def test_a_path_that_leaves_the_archive_costs_no_other_file(bring, name):
    report = bring(zipped({name: gpx(), "good.csv": strava()}))
    assert (report.added, report.merged, "leads out" in report.skips[0].reason) == (3, 0, True)


def test_a_damaged_member_costs_no_other(bring):
    archive = bytearray(zipped({"a.gpx": gpx(), "b.csv": strava()}))
    archive[100:110] = bytes(10)
    report = bring(bytes(archive))
    assert (report.added, "damaged" in report.skips[0].reason) == (3, True)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (zipped({"a.fit": RUN})[:-30], "cut short"),
        (zipped({}), "no files to read"),
        (zipped({"[Content_Types].xml": ""}), "Save it as CSV"),
        (
            zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.fit": RUN})})})}),
            "nested more than 3",
        ),
    ],
    ids=["cut", "empty", "workbook", "nested"],
)
def test_refusals(refusal, content, reason):
    assert reason in refusal(content)


def test_too_many_files_are_refused(refusal, monkeypatch):
    monkeypatch.setattr(sources, "MOST_MEMBERS", 2)
    assert "more than 2 files" in refusal(zipped({"a.fit": RUN, "b.zip": zipped({"c.fit": RUN})}))


def test_an_archive_made_to_fill_a_disk_is_refused_unread(refusal):
    bomb = zipped({"inner.zip": zipped({f"{n}.fit": bytes(2**25) for n in range(9)})})
    tracemalloc.start()
    reason = refusal(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "200 times its size" in reason
    assert peak < 2**25  # less than one of its members
