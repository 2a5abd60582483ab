"""The examples in the README and the docs run, each page in a folder of its own, from top to bottom.

In a `sh` block each `bandida` line runs, and must exit with 0 unless it ends in `# exits N`. A `text` block right
after it is what those lines print, with `...` for anything left out. `pycon` blocks are doctests, and `python` blocks
must not raise. A block after `<!-- file: NAME -->` is saved under that name.
"""

import doctest
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.command_line import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n+)?```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_line(line, bandida, monkeypatch):
    """A pipeline of `bandida` commands, which may end in `> FILE`. In this process, since each start costs a second."""
    expected = re.search(r"# exits ([0-9]+)", line)
    text = ""
    for stage in " ".join(map(shlex.quote, shlex.split(line, comments=True))).split(" '|' "):
        program, *words = shlex.split(stage)
        if Path(program).name != "bandida":
            return ""
        words, target = (words[:-2], words[-1]) if ">" in words else (words, None)
        Path(".piped").write_text(text, encoding="utf-8")
        with open(".piped") as piped:
            monkeypatch.setattr(sys, "stdin", piped)
            status, text, err = bandida(*words)
        assert status == (int(expected[1]) if expected else 0), f"{line}\n{err}"
        if target:
            Path(target).write_text(text, encoding="utf-8")
            text = ""
    return text


@each_page
def test_examples_run(page, tmp_path, bandida, monkeypatch):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # workers are slow to start
    names = {}
    printed, printed_at = "", None
    for block in BLOCK.finditer(source := page.read_text(encoding="utf-8")):
        file, language, text = block.groups()
        if file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "sh":
            lines = [line for line in text.replace("\\\n", " ").splitlines() if re.match(r"(\S*/)?bandida ", line)]
            printed = "".join(run_line(line, bandida, monkeypatch) for line in lines)
            printed_at = block.end() if lines else None
        elif language == "text" and printed_at and not source[printed_at : block.start()].strip():
            loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(text, printed, loosely), printed
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            report = []
            doctest.DocTestRunner(verbose=False).run(example, out=report.append, clear_globs=False)
            assert not report, "".join(report)
            names = example.globs


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text("utf-8"))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
