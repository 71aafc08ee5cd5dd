import json
from itertools import count

import pytest

from importers import Options, import_paths


@pytest.fixture
def file(athlete):
    return athlete(now="2026-12-01T12:00:00Z")


@pytest.fixture
def bring(file, tmp_path):
    """Imports these contents, each as a file with no extension, and returns the report."""
    numbers = count()

    def run(*contents, into=file, **options):
        paths = [tmp_path / f"file{next(numbers)}" for _ in contents]
        for path, content in zip(paths, contents, strict=True):
            text = json.dumps(content) if isinstance(content, dict) else content
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        return import_paths(into, paths, Options(**options))

    return run


@pytest.fixture
def only(bring, file):
    """Imports these contents and returns the one activity that they must come to."""

    def run(*contents, **options):
        assert bring(*contents, **options).skips == []
        [activity] = file.activities()
        return activity

    return run


@pytest.fixture
def refusal(bring):
    """Imports this content and returns why nothing in it was read."""

    def run(content, **options):
        report = bring(content, **options)
        assert report.failed
        return report.skips[0].reason

    return run
