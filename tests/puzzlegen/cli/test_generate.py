import json

import pytest

from puzzlegen.batch.files import sole_folder_writer
from puzzlegen.challenges.ids import name_of
from tests.command_line import finish, run_process, start
from tests.puzzlegen.batch.tasks import until

pytest_plugins = ["tests.cluster"]

COUNT = 8
EASY = ("generate", "--kind", "endgame", "--difficulty", "easy", "--par", 3, "--seed", 5)


def files(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("*.json"))}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    """The files of one job, made in another process and with another hash seed."""
    folder = tmp_path_factory.mktemp("one-job")
    assert run_process(*EASY, "--count", COUNT, "--jobs", 1, "--out", folder, env={"PYTHONHASHSEED": 7}).status == 0
    assert len(files(folder)) == len(list(folder.iterdir())) == COUNT
    return files(folder)


def test_two_jobs_write_the_same_bytes_and_go_on_after_a_kill(expected, bandida, tmp_path):
    process = start(*EASY, "--count", 500, "--jobs", 1, "--out", tmp_path)
    until(lambda: files(tmp_path))
    process.kill()
    finish(process)
    for path in sorted(tmp_path.glob("*.json"))[3:]:
        path.unlink()
    kept = {path: path.stat().st_mtime_ns for path in tmp_path.glob("*.json")}
    outcome = bandida(*EASY, "--count", COUNT, "--jobs", 2, "--out", tmp_path, "--json")
    assert f"Keeping the {len(kept)} of {COUNT}" in outcome.err
    assert files(tmp_path) == expected
    assert outcome.documents == list(map(json.loads, expected.values()))
    assert kept == {path: path.stat().st_mtime_ns for path in kept}
    assert bandida("verify", tmp_path, "--jobs", 1).status == 0


def test_dask_writes_the_same_bytes_though_a_worker_is_killed(expected, cluster, tmp_path):
    process = start(*EASY, "--count", COUNT, "--scheduler", cluster.address, "--out", tmp_path)
    until(lambda: files(tmp_path) or process.poll() is not None)
    cluster.workers[0].kill()
    assert finish(process).status == 0
    assert files(tmp_path) == expected


def test_a_file_in_the_way_is_replaced_only_when_asked(expected, bandida, tmp_path):
    name = next(iter(expected))
    (tmp_path / name).write_text("my notes")
    outcome = bandida(*EASY, "--jobs", 1, "--out", tmp_path)
    assert (outcome.status, files(tmp_path)) == (2, {name: b"my notes"})
    assert "--force" in outcome.err
    assert bandida(*EASY, "--jobs", 1, "--out", tmp_path, "--force").status == 0
    assert bandida(*EASY, "--seed", 6, "--jobs", 1, "--out", tmp_path).status == 0
    assert files(tmp_path)[name] == expected[name]
    assert len(files(tmp_path)) == 2


def test_nothing_that_the_folder_holds_is_made_again(expected, bandida, tmp_path):
    first = json.loads(next(iter(expected.values())))
    (tmp_path / "from-a-friend.json").write_text(json.dumps(first | {"id": "theirs"}))
    (tmp_path / "notes.json").write_text("not JSON")
    made = bandida(*EASY, "--jobs", 1, "--out", tmp_path, "--json").document
    assert (name_of(made["id"]), made["table"] == first["table"]) == (name_of(first["id"]), False)
    assert made["id"] != first["id"]


def test_a_second_writer_is_refused(bandida, tmp_path):
    with sole_folder_writer(tmp_path):
        assert bandida(*EASY, "--out", tmp_path).status == bandida("daily", "--out", tmp_path).status == 2
    assert files(tmp_path) == {}


def test_an_impossible_request_stops_before_anything_is_made(bandida, tmp_path):
    outcome = bandida(*EASY, "--theme", "shovel", "--deck", "bandido", "--out", tmp_path / "new")
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])
    assert "has no shovel" in outcome.err
