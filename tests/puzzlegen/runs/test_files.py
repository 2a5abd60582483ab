import errno
import os

import pytest

from puzzlegen.runs.errors import RunError
from puzzlegen.runs.files import ExistsError, atomic_file, write_file
from puzzlegen.runs.journal import Journal


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "new" / "a.json"
    write_file(path, "\u00e9\n")
    write_file(path, "\u00e9\n")
    with pytest.raises(ExistsError, match="--force"):
        write_file(path, "two")
    assert path.read_bytes() == b"\xc3\xa9\n"
    write_file(path, "two", force=True)
    assert (path.read_text(), os.listdir(path.parent)) == ("two", ["a.json"])


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    path = tmp_path / "a"
    with pytest.raises(ExistsError), atomic_file(path):
        path.write_text("theirs")
    assert (path.read_text(), os.listdir(tmp_path)) == ("theirs", ["a"])


def test_ctrl_c_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "a"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_file(path, force=True) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["a"])


def test_a_full_disk_is_named_and_leaves_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RunError, match="a cannot be written: No space left"):
        write_file(tmp_path / "a", "text")
    assert os.listdir(tmp_path) == []


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "link").symlink_to("real")
    write_file(tmp_path / "link", "new", force=True)
    assert (tmp_path / "real").read_text() == "new"


def test_a_journal_goes_on_after_a_kill_at_any_byte(tmp_path):
    path = tmp_path / "journal"
    entries = [{"n": 1}, 234, [5]]
    with Journal(path, {"seed": 1}) as journal:
        for entry in entries:
            journal.append(entry)
    whole = path.read_bytes()
    for size in range(len(whole) + 1):
        path.write_bytes(whole[:size])
        with Journal(path, {"seed": 1}) as journal:
            assert len(journal) == max(0, whole[:size].count(b"\n") - 1)
            for entry in entries[len(journal) :]:
                journal.append(entry)
            assert list(journal) == entries


def test_a_journal_of_other_settings_is_not_used_or_lost(tmp_path):
    path = tmp_path / "journal"
    with Journal(path, {"seed": 1}) as journal:
        journal.append("done")
    with pytest.raises(ExistsError, match="not from a run with these settings"):
        Journal(path, {"seed": 2})
    assert "done" in path.read_text()
    with Journal(path, {"seed": 2}, force=True) as journal:
        assert list(journal) == []
