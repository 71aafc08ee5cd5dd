"""Today, how far the data runs, and who the athlete is."""

from brief.section import Section
from store.athlete_file import AthleteFile
from tools.profile import get_athlete_profile


def identity(file: AthleteFile) -> Section:
    profile = get_athlete_profile(file, about=["data", "name", "age", "sex", "settings", "thresholds"])
    return Section(profile.lines, profile.data)
