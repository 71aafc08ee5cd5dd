import errno
import gzip
from pathlib import Path

import pytest

from importers import export_athlete, formats, import_paths
from store import open_file
from tests.importers.files import fit, gpx, session, strava, tcx, tcx_lap, track

FORMATS = {
    "fit": fit(session()),
    "gpx": gpx().encode(),
    "tcx": tcx(tcx_lap(0, 600, 1800)).encode(),
    "strava": strava().encode(),
    "export": b'{"activities": [{"sport": "run", "start_utc": "2025-03-04T07:30Z", "moving_s": 600}]}',
}


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("repack", [bytes, gzip.compress])
def test_importing_twice_changes_nothing(bring, file, db, kind, repack):
    added = bring(FORMATS[kind]).added
    before = export_athlete(file), open_file(db).athlete.data_version
    again = bring(repack(FORMATS[kind]))
    assert added > 0
    assert (again.added, again.merged, again.skipped, again.failed) == (0, 0, added, False)
    assert (export_athlete(file), open_file(db).athlete.data_version) == before


def test_a_folder_is_read_at_any_depth_without_its_hidden_files(file):
    for name in ("in/a/b/run.GPX", "in/.DS_Store", "in/.trash/old.gpx"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(gpx())
    Path("in/empty").mkdir()
    Path("in/loop").symlink_to(Path("in").resolve())
    seen = []
    report = import_paths(
        file, ["in"], progress=lambda found: seen.extend(each.name for each in found) or found
    )
    assert (report.added, report.skips, seen) == (1, [], [str(Path("in/a/b/run.GPX"))])


def test_a_folder_that_cannot_be_read_is_reported(file, monkeypatch):
    def deny(method):
        def guarded(path, *args, **kwargs):
            if path.name == "locked":
                raise PermissionError(errno.EACCES, "Permission denied")
            return method(path, *args, **kwargs)

        return guarded

    Path("in/locked").mkdir(parents=True)
    Path("in/run.gpx").write_text(gpx())
    for name in ("iterdir", "open"):  # chmod would not stop root
        monkeypatch.setattr(Path, name, deny(getattr(Path, name)))
    report = import_paths(file, ["in"])
    assert report.added == 1
    assert [(s.source, "Permission denied" in s.reason) for s in report.skips] == [("in/locked", True)]


def test_paths_that_hold_nothing_say_so(file):
    Path("empty").mkdir()
    report = import_paths(file, ["empty", "missing.fit"])
    assert report.failed
    assert [skip.reason for skip in report.skips] == [
        "the folder has no files in it. Check the path.",
        "there is no such file or folder. Check the path.",
    ]


BAD_FILES = {
    "it is empty": b" \n",
    "not a format": bytes(range(256)),
    "not a format that Pacenote reads": b"<html></html>",
    "zip archive": b"PK\x03\x04rest",
    "gzip packing is damaged": gzip.compress(FORMATS["gpx"])[:100],
    "JSON is broken": b'{"activities": [',
    "not a Pacenote export": b'{"steps": []}',
    "not a format that": b"[COURSE HEADER]",
}


@pytest.mark.parametrize("reason", BAD_FILES)
def test_one_bad_file_costs_no_other(bring, reason):
    report = bring(FORMATS["gpx"], BAD_FILES[reason], gpx().replace("03-04", "03-05"))
    assert (report.added, report.skipped, report.failed) == (2, 1, False)
    assert reason in report.skips[0].reason


def test_a_fault_in_a_reader_costs_no_other_file(bring, monkeypatch):
    monkeypatch.setattr(formats, "read_fit", lambda *_: 1 / 0)
    report = bring(FORMATS["fit"], FORMATS["gpx"])
    assert report.added == 1
    assert "ZeroDivisionError" in report.skips[0].reason


@pytest.mark.parametrize("repack", [bytes, gzip.compress])
def test_the_size_limit_holds_after_unpacking(bring, refusal, monkeypatch, repack):
    monkeypatch.setattr(formats, "SIZE_LIMIT_MB", 1)
    assert "larger than 1 MB" in refusal(repack(FORMATS["gpx"].ljust(2**20 + 1)))
    assert bring(repack(FORMATS["gpx"].ljust(2**20))).added == 1


def test_a_title_is_kept_on_one_line_of_limited_length(only):
    assert only(gpx(track(name="Up\n\tand " + "o" * 500))).name == "Up and " + "o" * 193


def test_activities_after_today_are_stored_and_mentioned(athlete, bring):
    earlier = athlete(now="2025-03-10T12:00:00Z")
    report = bring(strava(), into=earlier)
    assert (report.added, len(earlier.activities())) == (3, 1)
    assert "Dated after today (2025-03-10)" in report.notes[0]
