"""The shipped catalogues are whole. If these fail, run `python -m tools.translations` and translate what it lists."""

import io

import pytest
from babel.messages.pofile import read_po

from solver.words.catalogue import FOLDER, SHIPPED, load_catalogue
from tools.translations import TEMPLATE, sentences


@pytest.fixture(scope="module")
def said():
    return sentences()


def test_every_template_is_one_whole_literal(said):
    assert {forms: files for forms, files in said.items() if not all(forms)} == {}


def test_sentences_are_found_in_every_kind_of_source(said):
    assert {file.rpartition(".")[2] for files in said.values() for file in files} == {"py", "html", "js", "jsonl"}


def test_the_template_for_publishers_holds_just_these_sentences(said):
    listed = {message.id for message in read_po(io.BytesIO(TEMPLATE.read_bytes())) if message.id}
    assert listed == {forms if len(forms) > 1 else forms[0] for forms in said}


@pytest.mark.parametrize("lang", SHIPPED[1:])
def test_each_sentence_has_a_translation_with_its_placeholders(said, lang):
    """A translation whose placeholders or plural forms do not match is left out when the catalogue is read."""
    catalogue = load_catalogue(lang)
    wanted = {forms[0]: max(catalogue.plural) + 1 if len(forms) > 1 else 1 for forms in said}
    assert len(wanted) == len(said), "one English sentence is said both with and without a plural"
    assert {english: len(forms) for english, forms in catalogue.messages.items()} == wanted
    assert "model-translated" in (FOLDER / f"{lang}.po").read_text(encoding="utf-8").splitlines()[0]
