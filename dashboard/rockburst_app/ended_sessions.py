"""Gives back the memory of sessions whose browsers have stayed away.

Streamlit keeps a disconnected session for `server.disconnectedSessionTTL`, so that a dropped connection loses nothing.
It lets go of an expired one only when another disconnects, so an idle server would hold them for ever. It has no
public way to its sessions, which is one reason why its minor version is pinned.
"""

import asyncio
import gc
from typing import Any

from streamlit.runtime.app_session import AppSession

_SWEEP_SECONDS = 5


def use_system_allocator() -> None:
    """Arrow's own allocator keeps what a finished thread has freed, and each run of a page is such a thread."""
    import pyarrow as pa

    pa.set_memory_pool(pa.system_memory_pool())


def _empty(session: AppSession) -> None:
    """Streamlit's loop still refers to the last session that it served, so dropping one is not enough."""
    session.shutdown()
    session.session_state.clear()
    session._fragment_storage.clear()
    session.flush_browser_queue()


def _give_back() -> None:
    """Results refer to each other in circles, and the allocator keeps what is freed until it is asked."""
    import pyarrow as pa

    gc.collect()
    pa.system_memory_pool().release_unused()


class Sweeper:
    """It works in the server's event loop, where no session can be halfway through reconnecting."""

    def __init__(self, session_manager: Any) -> None:
        self._manager = session_manager
        self._known: set[AppSession] = set()

    def sweep(self) -> None:
        """Ends the sessions that can no longer be resumed."""
        self._manager._session_storage._cache.expire()
        resumable = {info.session for info in self._manager.list_sessions()}
        ended, self._known = self._known - resumable, resumable
        if ended:
            while ended:
                _empty(ended.pop())
            _give_back()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            self.sweep()
