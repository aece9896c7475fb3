import pytest


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty folder of prepared models."""
    monkeypatch.setenv("SEMCORE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
