import gc
import sys

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from rockburst.notes import Note
from rockburst.workspace import model_cache
from rockburst_app import warm_up
from rockburst_app.cli.serve import APP
from rockburst_app.common.messages import plain


def test_the_first_page_finds_its_model_ready_and_hears_that_the_cached_one_was_damaged(workspace, monkeypatch):
    monkeypatch.setattr(model_cache, "CACHE_FOLDER", "cache")
    warm_up.answer_once()
    (cached,) = workspace.folder.glob("cache/*.model")
    cached.write_bytes(cached.read_bytes()[:-9])
    st.cache_resource.clear()
    warm_up.answer_once()
    monkeypatch.delattr(model_cache.ModelCache, "_kept")
    app = AppTest.from_file(APP, default_timeout=120).run()
    assert not app.exception
    assert [info.value for info in app.info] == [plain(Note("cache.damaged"))]
    assert any("rb-waterfall" in html.proto.body and "σθ = 67.5 MPa" in html.proto.body for html in app.get("html"))


def test_a_damaged_workspace_is_left_for_the_page_to_report(workspace):
    workspace.folder.mkdir()
    workspace.file.write_bytes(b"not a database" * 100)
    warm_up.answer_once()
    app = AppTest.from_file(APP, default_timeout=120).run()
    assert [error.value for error in app.error] == [plain(Note("workspace.damaged", folder=str(workspace.folder)))]


def test_pages_do_not_wait_for_ever_if_a_library_fails_to_load(monkeypatch):
    monkeypatch.setitem(sys.modules, "rockburst.workflows", None)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    warm_up.LOADING.acquire()
    with pytest.raises(ImportError):
        warm_up.load_pages()
    assert not warm_up.LOADING.locked()
    assert gc.isenabled()
