"""The built-in exercises, with those that the user has added in their data folder."""

from analytics.errors import InputError
from analytics.exercises import Catalogue, catalogue
from store.settings import Settings


def exercises_for(settings: Settings) -> Catalogue:
    path = settings.home / "exercises.toml"
    try:
        return catalogue().extended(path.read_text(encoding="utf-8-sig")) if path.is_file() else catalogue()
    except (InputError, OSError) as error:
        raise InputError(
            f"exercises.toml in PACENOTE_HOME cannot be used. {error} Correct it or remove it."
        ) from None
    except UnicodeDecodeError:
        raise InputError("exercises.toml in PACENOTE_HOME is not UTF-8. Save it again as UTF-8.") from None
