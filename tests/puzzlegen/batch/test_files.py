import errno
import os
import subprocess
import sys

import pytest

from puzzlegen.batch.errors import RunError
from puzzlegen.batch.files import atomic_file, sole_folder_writer, write_file
from puzzlegen.batch.journal import Journal
from solver import BandidaError
from tests.command_line import environment


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "new" / "a.json"
    write_file(path, "\u00e9\n")
    write_file(path, "\u00e9\n")
    with pytest.raises(BandidaError, match="--force"):
        write_file(path, "two")
    assert path.read_bytes() == b"\xc3\xa9\n"
    write_file(path, "two", force=True)
    assert (path.read_text(), os.listdir(path.parent)) == ("two", ["a.json"])


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    path = tmp_path / "a"
    with pytest.raises(BandidaError, match="already exists"), atomic_file(path):
        path.write_text("theirs")
    assert (path.read_text(), os.listdir(tmp_path)) == ("theirs", ["a"])


def test_ctrl_c_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "a"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_file(path, force=True) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["a"])


def test_a_full_disk_is_named_and_leaves_nothing(tmp_path):
    with pytest.raises(RunError, match="a cannot be written: No space left"), atomic_file(tmp_path / "a"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert os.listdir(tmp_path) == []


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "link").symlink_to("real")
    write_file(tmp_path / "link", "new", force=True)
    assert (tmp_path / "real").read_text() == "new"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_replaced_file_stays_private(tmp_path):
    path = tmp_path / "a"
    path.touch(0o600)
    with Journal.of_output(path, None, force=True) as journal:
        write_file(path, "new", force=True)
        assert [each.stat().st_mode & 0o777 for each in (path, journal.path)] == [0o600, 0o600]


@pytest.mark.parametrize("name", ["\u8ff7" * 82 + ".svg", "\u8ff7" * 85, "a" * 255], ids=len)
def test_the_longest_names_work(tmp_path, name):
    write_file(tmp_path / name, "text")
    assert os.listdir(tmp_path) == [name]


@pytest.mark.parametrize("writer", [atomic_file, sole_folder_writer, lambda path: Journal(path, None, force=True)])
def test_a_second_writer_is_refused_until_the_first_has_ended(tmp_path, writer):
    (tmp_path / "link").symlink_to("a")
    with pytest.raises(KeyboardInterrupt), writer(tmp_path / "a"):
        for name in ("a", "link", "a"):
            with pytest.raises(BandidaError, match="another run is writing"), writer(tmp_path / name):
                pass
        raise KeyboardInterrupt
    with writer(tmp_path / "a"):
        pass
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a", "link"]


KILLED = """
import os, sys
from puzzlegen.batch.files import atomic_file, sole_folder_writer
with sole_folder_writer(sys.argv[1]), atomic_file(sys.argv[1] + "/a"), atomic_file(sys.argv[1] + "/deep/b"):
    os._exit(0)
"""


def test_a_killed_run_blocks_nothing_and_its_drafts_go(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path], env=environment(), check=True)
    assert len(os.listdir(tmp_path / "deep")) == 2
    with sole_folder_writer(tmp_path):
        write_file(tmp_path / "a", "text")
        write_file(tmp_path / "deep" / "b", "text")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a", "b", "deep"]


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
    with pytest.raises(BandidaError, match="from a run with other settings"):
        Journal(path, {"seed": 2})
    assert "done" in path.read_text()
    with Journal(path, {"seed": 2}, force=True) as journal:
        assert list(journal) == []


def test_a_journal_of_another_version_is_called_so(tmp_path):
    (path := tmp_path / "journal").write_text('{"journal": 1, "settings": "check"}\n"done"\n')
    with pytest.raises(BandidaError, match="from another version"):
        Journal(path, "check")
