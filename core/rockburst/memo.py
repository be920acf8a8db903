"""Results kept by a key, for work whose arguments cannot be hashed."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache


class Memo[Result]:
    """Keeps the last `size` results. Threads that ask for the same one wait while the first computes it."""

    def __init__(self, size: int) -> None:
        self._lock = threading.Lock()
        self._slot: Callable[[Hashable], tuple[threading.Lock, list[Result]]]
        self._slot = lru_cache(size)(lambda _: (threading.Lock(), []))

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        with self._lock:
            computing, result = self._slot(key)
        with computing:
            if not result:
                result.append(compute())
            return result[0]
