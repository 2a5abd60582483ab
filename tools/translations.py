"""Bring the catalogues in puzzles/translations/ up to date with the sentences in the source.

`python -m tools.translations` writes the template bandida.pot, gives each catalogue an empty entry for every new
sentence, drops those that are gone, and lists what is left to translate.
"""

import ast
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from solver.words.catalogue import FOLDER, PLACEHOLDER, SHIPPED, load_catalogue

ROOT = Path(__file__).parents[1]
TEMPLATE = FOLDER / "bandida.pot"
LITERALS = {"say": 1, "say_count": 2, "sayCount": 2}  # how many templates each function takes
_STRING = r"""\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')\s*(?=[,)])"""
_CALL = re.compile(rf"(?<![\w.])(?<!function )({'|'.join(LITERALS)})\((?!\.\.\.)(?:{_STRING}(?:,{_STRING})?)?")
_HEADER = """\
# All that players of bandida read. Copy this file to X.po, set its Language and Plural-Forms, and translate.
# Keep each {placeholder}. One for a card becomes a small picture, and one for a square a name such as C4."""

Forms = tuple[str, ...]


def sentences() -> dict[Forms, list[str]]:
    """The English forms of each sentence, and the files that say it. A form that is no literal is empty."""
    found: dict[Forms, list[str]] = {}
    for pattern, read in _READERS.items():
        for path in sorted(ROOT.glob(pattern)):
            for forms in dict.fromkeys(read(path.read_text(encoding="utf-8"))):
                found.setdefault(forms, []).append(path.relative_to(ROOT).as_posix())
    return found


def _in_python(source: str) -> Iterator[Forms]:
    if not re.search(r"from solver\.words\.language import [^\n(]*\bsay|import \([^)]*\bsay|def say_count", source):
        return
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in LITERALS:
            templates = node.args[: LITERALS[node.func.id]]
            yield tuple(str(each.value) if isinstance(each, ast.Constant) else "" for each in templates)


def _in_script(source: str) -> Iterator[Forms]:
    """JavaScript and Jinja write a call and a string as Python does."""
    for function, *literals in _CALL.findall(source):
        yield tuple(ast.literal_eval(literal or '""') for literal in literals[: LITERALS[function]])


def _in_pack(source: str) -> Iterator[Forms]:
    for puzzle in map(json.loads, source.splitlines()):
        yield from ((puzzle[key],) for key in ("title", "lesson") if puzzle.get(key))


_READERS = {
    "solver/**/*.py": _in_python,
    "puzzlegen/**/*.py": _in_python,
    "puzzlegen/pictures/*.html": _in_script,
    "puzzlegen/website/**/*.html": _in_script,
    "puzzlegen/website/**/*.js": _in_script,
    "puzzles/packs/*.jsonl": _in_pack,
}


def template() -> Catalog:
    catalog = Catalog(locale="en", header_comment=_HEADER, fuzzy=False)
    for forms, files in sentences().items():
        if not all(forms):
            print(f"A template in {', '.join(files)} is not one whole literal, so it cannot be translated.")
            continue
        catalog.add(forms if len(forms) > 1 else forms[0], locations=[(file, 0) for file in files])
    return catalog


def pseudo_language(path: Path) -> Path:
    """Write a catalogue for tests, with a Greek letter for each English one. A Latin word in its output is a miss."""
    greek = {ord("a") + index: 0x3B1 + index % 24 for index in range(26)}

    def disguised(text: str) -> str:
        pieces = PLACEHOLDER.split(text)
        return "".join(f"{{{each}}}" if at % 2 else each.lower().translate(greek) for at, each in enumerate(pieces))

    catalog = Catalog(locale="el", fuzzy=False)
    for forms in filter(all, sentences()):
        if len(forms) > 1:
            catalog.add(forms, tuple(map(disguised, forms)))
        else:
            catalog.add(forms[0], disguised(forms[0]))
    write(catalog, path)
    return path


def write(catalog: Catalog, path: Path) -> None:
    """Without the header's dates and blanks for names, so that the file changes only when a sentence does."""
    file = io.BytesIO()
    write_po(file, catalog, width=120, ignore_obsolete=True, include_lineno=False)
    unwanted = rb'^"(Project-Id|Report-Msgid|POT-Creation|PO-Revision|Last-Translator|Language-Team|Generated-By).*\n'
    path.write_bytes(re.sub(unwanted, b"", file.getvalue(), flags=re.MULTILINE))


def main() -> None:
    english = template()
    write(english, TEMPLATE)
    for lang in SHIPPED[1:]:
        path = FOLDER / f"{lang}.po"
        catalog = read_po(io.BytesIO(path.read_bytes()))
        catalog.update(english, no_fuzzy_matching=True)
        write(catalog, path)
        for forms in sentences():
            if forms[0] not in load_catalogue(lang).messages:
                print(f"{lang}: {forms[0]}")


if __name__ == "__main__":
    main()
