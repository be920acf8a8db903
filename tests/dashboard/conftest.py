import pytest

from rockburst.workspace import model_cache


@pytest.fixture(autouse=True)
def shared_model_cache(tmp_path_factory, monkeypatch):
    """Each test has its own workspace, but need not fit and score the same default model again."""
    monkeypatch.setattr(model_cache, "CACHE_FOLDER", tmp_path_factory.getbasetemp() / "models")
