"""Readers give reasons ("it is empty. ..."). Where one file is read for one person, they become sentences."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from analytics.errors import InputError, explain
from store.names import storable


@contextmanager
def in_sentences(noun: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        reason = f"a value is out of range ({explain(error).rstrip('.')}). Correct it."
    except InputError as error:
        reason = str(error)
    except RecursionError:
        reason = "it is nested too deeply. Write it with fewer levels."
    except Exception as error:  # a fault that no reader foresaw
        reason = f"it holds something unforeseen ({type(error).__name__}). Export it again, or report this."
    else:
        return
    # A reason may quote the file, and is printed on a terminal.
    printable = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", storable(reason))
    raise InputError(f"The {noun} cannot be read: {printable}") from None
