"""A small cache that several threads can share."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class SharedCache(Generic[T]):
    """Only one value is made at a time, which bounds the memory that painting takes."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[Hashable, T] = LRUCache(size)
        self._access, self._making = threading.Lock(), threading.Lock()

    def find(self, key: Hashable) -> T | None:
        with self._access:
            return self._values.get(key)

    def values(self) -> list[T]:
        with self._access:
            return list(self._values.values())

    def put(self, key: Hashable, value: T) -> T:
        with self._access:
            self._values[key] = value
        return value

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if (found := self.find(key)) is not None:
            return found
        with self._making:
            found = self.find(key)
            return self.put(key, make()) if found is None else found
