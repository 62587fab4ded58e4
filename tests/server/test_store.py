import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from suasion.anchors import Anchor
from suasion_server.choices.choice import Choice
from suasion_server.choices.store import Store, StoreError

DISMISSAL = Choice("dismiss", "weak-element", Anchor((2**255, 7), 1, 2))


def values(store, path):
    return [choice.value for choice in store.load(path).history]


def test_reading_creates_nothing(tmp_path, data_folder):
    assert values(Store(), tmp_path / "a.md") == []
    assert list(data_folder.iterdir()) == []


def test_a_choice_comes_back_for_its_document_only_also_through_a_link(tmp_path):
    Store().add(tmp_path / "a.md", DISMISSAL)
    (tmp_path / "link.md").symlink_to(tmp_path / "a.md")
    assert Store().load(tmp_path / "link.md").history[0].anchor == DISMISSAL.anchor
    assert values(Store(), tmp_path / "b.md") == []


def test_writers_at_the_same_moment_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: Store().add(tmp_path / "a.md", DISMISSAL), range(20)))
    assert len(values(Store(), tmp_path / "a.md")) == 20


def test_choices_follow_a_renamed_folder(tmp_path):
    store = Store()
    for folder in ("old", "older"):
        store.add(tmp_path / folder / "a.md", DISMISSAL)
    store.move(tmp_path / "old", tmp_path / "new")
    assert [len(values(store, tmp_path / folder / "a.md")) for folder in ("old", "new", "older")] == [0, 1, 1]


def make_newer(database):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 2")


@pytest.mark.parametrize("spoil", [make_newer, lambda database: database.write_bytes(b"not a database, " * 20)])
def test_a_database_that_cannot_be_used_is_left_as_it_is(tmp_path, spoil):
    store = Store()
    spoil(store.database)
    before = store.database.read_bytes()
    with pytest.raises(StoreError, match=r"choices\.sqlite"):
        store.add(tmp_path / "a.md", DISMISSAL)
    assert store.database.read_bytes() == before
