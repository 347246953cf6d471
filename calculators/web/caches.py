"""Bounded caches for costly results that are the same for every visitor."""

import hashlib
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")
MEGABYTE = 1 << 20


class Cache(Generic[T]):
    def __init__(self, most_bytes: int, size_of: Callable[[T], int]) -> None:
        self._near: LRUCache[str, T] = LRUCache(most_bytes, getsizeof=size_of)
        self._lock = threading.Lock()

    def get(self, key: str) -> T | None:
        with self._lock:
            return self._near.get(_digest(key))

    def put(self, key: str, value: T) -> None:
        with self._lock:
            self._near[_digest(key)] = value


def _digest(key: str) -> str:
    """Keys hold visitors' text, of any length."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


charts: Cache[bytes] = Cache(8 * MEGABYTE, len)
