import pytest

from bot.settings import Settings
from bot.store.database import Database


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    url = request.getfixturevalue("postgres").url if request.param == "postgres" else None
    opened = Database(Settings(data_dir=tmp_path, database_url=url))
    yield opened
    opened.engine.dispose()
