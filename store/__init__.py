"""Tables, migrations, queries and settings. Every query is bound to one athlete."""

from store.athlete_file import AthleteFile
from store.athletes import open_file, set_athlete
from store.database import Database
from store.settings import Settings

__all__ = ["AthleteFile", "Database", "Settings", "open_file", "set_athlete"]
