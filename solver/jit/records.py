"""The data of compiled code: records and arrays that numpy allocates, numba reads in place, and mypy checks.

    class Step(Record):
        move: int  # 64 bits, unless a field says otherwise
        score: int = field(np.int32)
        cards: Numbers = field(np.int8, 3)

Compiled code reads a field as an attribute, `step.move`. Python holds a numpy record, and writes `step["move"]`.
"""

import inspect
import mmap
from typing import Any, ClassVar, Protocol, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Numbers: TypeAlias = NDArray[np.signedinteger[Any]]  # never unsigned: numba makes a float of signed + unsigned

_PLAIN = {bool: np.bool_, float: np.float64}


class Record:
    """A subclass only describes a record. It has no instances: `blank` and `array_of` give numpy's."""

    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        fields = inspect.get_annotations(cls)
        cls.dtype = np.dtype([(name, vars(cls).get(name, _width(kind))) for name, kind in fields.items()], align=True)

    def __getitem__(self, name: str) -> Any:
        raise NotImplementedError

    def __setitem__(self, name: str, value: Any) -> None:
        raise NotImplementedError


R = TypeVar("R", bound=Record)


class Array(Protocol[R]):
    """A numpy array of records. An element is a view of it, and assigning to an element copies a whole record."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int) -> R: ...
    def __setitem__(self, index: int, value: R) -> None: ...


def field(element: DTypeLike, shape: int | tuple[int, ...] = ()) -> Any:
    """A field of a chosen width or, with a shape, an array inside the record."""
    return np.dtype((element, shape)) if shape else np.dtype(element)


def sparse(kind: type[Record]) -> Any:
    """An `Array` of one large record that is all zeros, and most of which is never touched.

    Pages straight from the system are zero without being written to.
    """
    return np.frombuffer(mmap.mmap(-1, kind.dtype.itemsize, access=mmap.ACCESS_COPY), kind.dtype)


def blank(kind: type[R]) -> R:
    """A record that is all zeros."""
    return cast(R, np.zeros(1, kind.dtype)[0])


def array_of(kind: type[Record], count: int, *, zeroed: bool = True) -> Any:
    """An `Array`, left untyped because Python also slices it and reads its columns."""
    return (np.zeros if zeroed else np.empty)(count, kind.dtype)


def _width(kind: Any) -> Any:
    return kind.dtype if isinstance(kind, type) and issubclass(kind, Record) else _PLAIN.get(kind, np.int64)
