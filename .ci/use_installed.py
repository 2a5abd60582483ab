"""Use the `bandida` that is installed beside this Python, in an empty folder and with an empty compile cache."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

BANDIDA = Path(sys.executable).with_name("bandida")
PATIENCE = 900  # seconds; only a hang should reach it


def start(line):
    command = [BANDIDA, *line.split()]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")


def finish(process):
    out, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0, f"{process.args} exited with {process.returncode}\n{err}"
    print("  ok: bandida", *process.args[1:], flush=True)
    return out, err


def run(line):
    return finish(start(line))[0]


def two_first_runs_share_one_compile():
    both = [start(f"solve --seed 1 --mode {mode} --json --time-limit 300") for mode in ("catch", "lovers")]
    outs, errs = zip(*map(finish, both), strict=True)
    assert [json.loads(out)["verdict"] for out in outs] == ["solvable"] * 2
    assert "".join(errs).count("Compiling") == 1
    assert "Compiling" not in finish(start("solve --seed 1 --mode escape --time-limit 300 -o won.png"))[1]
    assert Path("won.png").read_bytes().startswith(b"\x89PNG")


def the_daily_challenge_is_solved_by_both_engines_and_analysed():
    Path("daily.json").write_text(run("daily --date 2026-12-07 --json"), encoding="utf-8")
    daily = json.loads(Path("daily.json").read_text(encoding="utf-8"))
    solved = json.loads(run("solve daily.json --shortest --cross-check --json --time-limit 120"))
    assert solved["cards"] == daily["par"]
    assert run("verify daily.json daily.json --json --jobs 2").count('"ok": true') == 2
    assert json.loads(run("explain daily.json --lang lv --json"))["deduction"]["steps"]
    Path("played.json").write_text(json.dumps(daily | {"moves": daily["solution"]}), encoding="utf-8")
    assert json.loads(run("analyse played.json --json --html report.html"))["status"] == "won"
    assert "<svg" in Path("report.html").read_text(encoding="utf-8")


def the_page_is_served_with_its_files():
    server = start("play --no-browser --port 0")
    try:
        address = re.search(r"http://(127\.0\.0\.1|localhost):[0-9]+", server.stdout.readline())[0]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        page = direct.open(address, timeout=PATIENCE).read().decode()
        files = re.findall(r'(?:src|href)="/?([\w/.-]+\.(?:js|css))"', page)
        assert files
        for path in [*files, "catalogue.json", "art.json", "words.json", "recorder/screen.js"]:
            assert direct.open(f"{address}/{path}", timeout=PATIENCE).read()
    finally:
        server.terminate()
        _, err = server.communicate(timeout=PATIENCE)
    assert "Traceback" not in err, err
    print("  ok: bandida play")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["BANDIDA_CACHE_DIR"] = str(Path(folder, "cache"))
    two_first_runs_share_one_compile()
    the_daily_challenge_is_solved_by_both_engines_and_analysed()
    the_page_is_served_with_its_files()
