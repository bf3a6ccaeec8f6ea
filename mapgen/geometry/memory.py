"""Results that one version of a map hands on to the next, so that an edit redoes little."""

import hashlib
from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar

import numpy as np

_LARGE = 1 << 20  # bytes: of a larger array only a digest is kept

P = ParamSpec("P")
S = TypeVar("S")
T = TypeVar("T")


class Memory:
    """It holds what its own version and the one before have asked for, and nothing older."""

    def __init__(self, earlier: "Memory | None" = None) -> None:
        self._results: dict[Hashable, Any] = {}
        self._earlier: dict[Hashable, Any] = earlier._results if earlier else {}

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The function's result, which must depend on its arguments alone. Do not change it.

        Arrays, lists and tuples are compared by content, and other arguments by `==`.
        """
        key = function, _content(args), _content(tuple(kwargs.items()))
        return self._recalled(key, lambda: function(*args, **kwargs))

    def call_on(self, function: Callable[[S], T], thing: S) -> T:
        """The same for one thing that never changes, and is too large to compare."""
        # It is kept with the result, so that nothing else can get its id.
        return self._recalled((function, id(thing)), lambda: (function(thing), thing))[0]

    def _recalled(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._results:
            self._results[key] = self._earlier[key] if key in self._earlier else make()
        result: T = self._results[key]
        return result


def _content(value: Any) -> Hashable:
    if isinstance(value, np.ndarray):
        if value.nbytes > _LARGE:
            return value.shape, value.dtype.char, hashlib.sha256(value.tobytes()).digest()
        return value.shape, value.dtype.char, value.tobytes()
    if isinstance(value, (list, tuple)):
        return tuple(map(_content, value))
    content: Hashable = value
    return content
