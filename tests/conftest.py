import os
from pathlib import Path

import pytest
from hypothesis import settings

import semcore
from bot.commands.services import Services
from bot.settings import Settings
from tests.stand_in.postgres import Postgres, programs_folder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A developer's own token, database or .env must never reach a test.
Settings.model_config["env_file"] = None
for name in [name for name in os.environ if name.startswith("EMPATHYBOT_") and name != "EMPATHYBOT_SHARED"]:
    del os.environ[name]


@pytest.fixture(scope="session")
def shared():
    folder = os.environ.get("EMPATHYBOT_SHARED")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the folder of evaluation data that EMPATHYBOT_SHARED names")
    return Path(folder)


@pytest.fixture(scope="session")
def sample_path(shared):
    return shared / "models" / "google-news-sample.bin.gz"


@pytest.fixture(scope="session")
def sample(sample_path):
    return semcore.load(sample_path)


@pytest.fixture(scope="session")
def minilm():
    return semcore.load()


@pytest.fixture(scope="session", params=["minilm", "sample"])
def engine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """Make an engine from {word: vector}, through a real vector file and a cache of its own."""

    def load(vectors):
        path = tmp_path / "tiny.txt"
        rows = (" ".join([word, *(str(float(value)) for value in row)]) for word, row in vectors.items())
        path.write_text("\n".join(rows), encoding="utf-8")
        with monkeypatch.context() as patch:
            patch.setenv("SEMCORE_CACHE", str(tmp_path / "cache"))
            return semcore.load(path)

    return load


@pytest.fixture(scope="session")
def services(tmp_path_factory, minilm):
    return Services(Settings(data_dir=tmp_path_factory.mktemp("data")))


@pytest.fixture
def postgres():
    if programs_folder() is None:
        pytest.skip("needs PostgreSQL's server programs: pg_ctl is neither on PATH nor where Debian puts it")
    with Postgres() as server:
        yield server
