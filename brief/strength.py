"""The lifting log: how much of late, and how the main lifts stand."""

from brief.section import Section
from store.athlete_file import AthleteFile
from tools.definition import Nothing
from tools.lifting import get_strength_progress


def strength(file: AthleteFile) -> Section:
    progress = get_strength_progress(file)
    return Section([], None) if isinstance(progress.data, Nothing) else Section(progress.lines, progress.data)
