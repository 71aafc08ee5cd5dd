"""Eight weeks of the main sport, and the mix of sports over the last four."""

from analytics.periods import WEEK, Period
from brief.section import Section
from store.athlete_file import AthleteFile
from tools.query import query_activities
from tools.volume import get_weekly_volume


def volume_trajectory(file: AthleteFile) -> Section:
    covered = file.covered()
    # An old export would otherwise show eight weeks of which nothing is known.
    stale = covered and covered.end < file.today - 4 * WEEK
    volume = get_weekly_volume(
        file, period=str(Period(covered.end, covered.end)) if covered and stale else None
    )
    return Section(volume.lines if covered else [], volume.data)


def sport_mix(file: AthleteFile) -> Section:
    mix = query_activities(file, action="group", group_by="sport", measure="count", period="last 4 weeks")
    return Section(mix.lines, mix.data) if len(mix.data.groups) > 1 else Section([], None)
