import json
import os
import threading
import tracemalloc

import pytest

from puzzlegen.batch.sources import only_game, sources
from solver import BandidaError, deal

GAMES = [deal(seed) for seed in range(3)]
LINES = [json.dumps(game.to_json()) for game in GAMES]
PRETTY = [json.dumps(game.to_json(), indent=2) for game in GAMES]


def read(*files):
    """Each game, or the message in its place."""
    found = []
    for source in sources(files):
        try:
            with source.named():
                found.append(source.game())
        except BandidaError as error:
            found.append(str(error))
    return found


@pytest.fixture(params=["games.jsonl", "pipe"])
def stream(request, tmp_path):
    def make(data):
        path = tmp_path / request.param
        if request.param == "pipe":
            os.mkfifo(path)
            threading.Thread(target=path.write_bytes, args=(data,), daemon=True).start()
        else:
            path.write_bytes(data)
        return path

    return make


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n \r\n", "\r"])
def test_lines_in_any_encoding(stream, encoding, end):
    assert read(stream(end.join(LINES).encode(encoding))) == GAMES


def test_games_laid_out_over_many_lines(stream):
    assert read(stream("\n".join([PRETTY[0], LINES[1], PRETTY[2]]).encode())) == GAMES


@pytest.mark.parametrize(
    "bad", [b"nonsense", b"{", LINES[0][:70].encode(), b'{"a": "\xff"}', b"[" * 99, b"[]", b"x" * 3_000_000], ids=len
)
def test_a_bad_line_costs_only_its_own_place(stream, bad):
    found = read(stream(b"\n".join([bad, LINES[0].encode(), b"", bad, LINES[1].encode()])))
    assert found[1::2] == GAMES[:2]
    assert [", line 1: " in found[0], ", line 4: " in found[2]] == [True, True]


def test_a_folder_is_read_in_the_order_of_its_names(tmp_path):
    (tmp_path / "b").mkdir()
    for name, text in {
        "c.JSON": PRETTY[2],
        "a.jsonl": LINES[0],
        "b/x.json": LINES[1],
        "n.txt": "",
        ".h.json": "",
    }.items():
        (tmp_path / name).write_text(text)
    assert read(tmp_path) == GAMES


def test_nothing_to_read_is_never_silent(tmp_path):
    assert read(tmp_path) == [f"{tmp_path}: it holds no .json or .jsonl file"]
    (tmp_path / "a.jsonl").write_text("\n")
    assert read(tmp_path / "a.jsonl", tmp_path / "\x1b[2J") == [
        f"{tmp_path}/a.jsonl: it is empty",
        f"{tmp_path}/\\x1b[2J: cannot be read: No such file or directory",
    ]


def test_a_command_for_one_game_refuses_several(saved):
    with pytest.raises(BandidaError, match="several games"):
        only_game(saved(*GAMES))


def test_a_long_batch_and_a_huge_line_take_little_memory(tmp_path):
    path = tmp_path / "long.jsonl"
    path.write_text("x" * 30_000_000 + "\n" + (json.dumps({"note": "x" * 10_000}) + "\n") * 2000)
    tracemalloc.start()
    try:
        assert sum(1 for _ in sources([path])) == 2001
        assert tracemalloc.get_traced_memory()[1] < 15_000_000
    finally:
        tracemalloc.stop()


def test_patterns_are_expanded_where_the_shell_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.json", "a.json", "[a].json"):
        (tmp_path / name).write_text("{}")
    assert [source.name for source in sources(["?.json"])] == ["?.json"]
    monkeypatch.setattr("puzzlegen.batch.sources.SHELL_EXPANDS", False)
    assert [(source.name, source.in_batch) for source in sources(["?.json"])] == [("a.json", True), ("b.json", True)]
    assert [source.name for source in sources(["[a].json", "*.none"])] == ["[a].json", "*.none"]


def test_no_process_that_starts_later_inherits_the_pipe_that_is_being_read(monkeypatch):
    reading, writing = os.pipe()
    with open(reading) as standard, open(writing, "w") as pipe:
        monkeypatch.setattr("sys.stdin", standard)
        print("{}", file=pipe, flush=True)
        games = sources(["-"])
        assert next(games).data == b"{}"
        assert os.path.samestat(os.fstat(reading), os.stat(os.devnull))
        games.close()
