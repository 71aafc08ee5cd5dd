"""The last two weeks' activities, each with its class."""

from brief.section import Section
from store.athlete_file import AthleteFile
from tools.recent import get_recent_activities


def recent_activities(file: AthleteFile) -> Section:
    recent = get_recent_activities(file)
    return Section(recent.lines, recent.data)
