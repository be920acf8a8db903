import asyncio
import weakref
from unittest.mock import Mock

import pytest
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.script_data import ScriptData
from streamlit.runtime.scriptrunner.script_cache import ScriptCache
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager

from rockburst_app.cli.serve import APP
from rockburst_app.ended_sessions import Sweeper


class Result:
    """It refers to itself, so only the collector can free it."""

    def __init__(self):
        self.itself = self


class Server:
    """Streamlit's own keeping of sessions, on a clock that the test moves."""

    def __init__(self):
        self.now, storage = 0, MemorySessionStorage(ttl_seconds=120)
        storage._cache._timer = lambda: self.now
        self.uploads = MemoryUploadedFileManager("/upload")
        self.manager = WebsocketSessionManager(storage, self.uploads, ScriptCache(), None)
        self.sweeper = Sweeper(self.manager)

    def connect(self, session_id=None):
        async def in_loop():
            return self.manager.connect_session(Mock(), ScriptData(str(APP)), {}, session_id)

        return self.manager.get_session_info(asyncio.run(in_loop())).session

    def work_in(self, session):
        """Gives it an upload, a result and a fragment's own result. It returns a way to see which are still held."""
        kept, drawn = Result(), Result()
        session.session_state["result"] = kept
        session._fragment_storage.register("part", lambda: drawn)
        self.uploads.add_file(session_id := session.id, UploadedFileRec("file", "a.csv", "text/csv", b"1,2"))
        results = [weakref.ref(kept), weakref.ref(drawn)]
        return lambda: [bool(self.uploads.get_files(session_id, ["file"])), *(bool(result()) for result in results)]

    def wait(self, seconds):
        self.sweeper.sweep()
        self.now += seconds
        self.sweeper.sweep()


@pytest.fixture
def server():
    return Server()


def test_a_session_that_stays_away_is_released_although_nobody_else_comes(server):
    gone, present = server.connect(), server.connect()
    of_gone, of_present = server.work_in(gone), server.work_in(present)
    server.manager.disconnect_session(gone.id)
    server.wait(119)
    assert of_gone() == [True] * 3
    server.wait(2)
    assert of_gone() == [False] * 3
    assert of_present() == [True] * 3
    shell = weakref.ref(gone)
    del gone
    assert shell() is None


def test_a_session_that_comes_back_in_time_has_lost_nothing(server):
    session = server.connect()
    held = server.work_in(session)
    for _ in range(2):
        server.manager.disconnect_session(session.id)
        server.wait(119)
        assert server.connect(session.id) is session
        server.wait(1000)
    assert held() == [True] * 3
    assert isinstance(session.session_state["result"], Result)
