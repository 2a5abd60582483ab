"""Checking the options of `analyse` and `hint`."""

from enum import StrEnum
from typing import TypeVar

from solver.game.errors import BandidaError, quote

Choice = TypeVar("Choice", bound=StrEnum)


def chosen(choices: type[Choice], value: str, option: str) -> Choice:
    try:
        return choices(value)
    except ValueError:
        raise BandidaError(f"{option} must be {' or '.join(choices)}, not {quote(str(value))}") from None
