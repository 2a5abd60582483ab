import sqlite3
from contextlib import closing

import pytest

from puzzlegen.server.store import Store
from tests.puzzlegen.server.serving import playing


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("data"))
    with playing(store.path.parent) as (url, _):
        yield url, store


@pytest.fixture
def store(server):
    """Of the one `bandida play` that a module's tests share. Each finds it empty."""
    with closing(sqlite3.connect(server[1].path)) as database:
        database.executescript("DELETE FROM entries; DELETE FROM versions;")
    return server[1]


@pytest.fixture
def url(server, store):
    return server[0]
