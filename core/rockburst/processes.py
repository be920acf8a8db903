"""Worker processes that never outlive the process that started them."""

import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from typing import Any

import psutil


def module_command(module: str, *arguments: object) -> list[str]:
    """Workers start by module, since Streamlit replaces `__main__`. -P keeps a stray `rockburst.py` off the path."""
    return [sys.executable, "-P", "-m", module, *map(str, arguments)]


def exit_with(parent_pid: int) -> None:
    """Ends this process soon after that one ends, even if it was killed and could tell nobody."""

    def watch() -> None:
        try:
            parent = psutil.Process(parent_pid)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.25)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def in_processes(calls: Iterable[Any]) -> Iterator[Any]:
    """Runs `joblib.delayed` calls, one single-threaded process per core, yielding results as they finish."""
    from joblib import Parallel, parallel_config

    with parallel_config("loky", inner_max_num_threads=1, initializer=exit_with, initargs=(os.getpid(),)):
        yield from Parallel(n_jobs=-1, batch_size=1, return_as="generator_unordered")(calls)


def stop_processes() -> None:
    """Ends the idle workers, so that the next calls start in processes with no library loaded."""
    from joblib.externals.loky import get_reusable_executor

    get_reusable_executor(reuse=True).shutdown()
