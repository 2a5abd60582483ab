import datetime
import pickle

import pytest

from solver.game.cards import parse_card
from solver.game.decks import built_in_decks
from solver.game.errors import BandidaError
from solver.words.catalogue import load_catalogue
from solver.words.language import card_sign, joined, listed, say, say_count, speaking, spoken, translated

HEADER = (
    'msgid ""\nmsgstr ""\n"Language: {}\\n"\n"Plural-Forms: {}\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n'
)
POLISH = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
PLAYERS = "{count} player", "{count} players"
DAY = datetime.date(2026, 12, 30)


@pytest.fixture
def po(tmp_path):
    def write(body, language="pl", plural=POLISH, encoding="utf-8"):
        (tmp_path / "own.po").write_text(HEADER.format(language, plural) + body, encoding=encoding)
        return tmp_path / "own.po"

    return write


def entry(english, translation):
    return f'msgid "{english}"\nmsgstr "{translation}"\n\n'


def test_a_sentence_keeps_its_cards_through_lists_joins_and_pickling():
    cards = [parse_card("W-x"), parse_card("NW-S:map")]
    sentence = pickle.loads(pickle.dumps(joined([say("Take {cards}.", cards=cards), "", say("Map")])))
    assert sentence == "Take [─●] and [┴┐ Map]. Map"
    assert [part["card"] for part in sentence.to_json() if isinstance(part, dict)] == ["W-x", "NW-S:map"]


def test_no_two_cards_share_a_sign():
    cards = set(built_in_decks()["bandida"].cards)
    assert len(set(map(card_sign, cards))) == len(cards)


@pytest.mark.parametrize(
    ("lang", "date", "squares"),
    [
        ("en", "Wednesday, 30 December 2026", "A1, B2 or C3"),
        ("DE", "Mittwoch, 30. Dezember 2026", "A1, B2 oder C3"),
        ("fr", "mercredi 30 décembre 2026", "A1, B2 ou C3"),
        ("lv", "trešdiena, 2026. gada 30. decembris", "A1, B2 vai C3"),
    ],
)
def test_dates_and_lists_are_those_of_the_language(lang, date, squares):
    with speaking(lang):
        assert (say("{day}", day=DAY), listed(["A1", "B2", "C3"], either=True)) == (date, squares)
    assert spoken().lang == "en"


def test_latvian_counts_21_as_one_and_11_as_many():
    with speaking(pickle.loads(pickle.dumps(load_catalogue("lv")))):
        words = [say_count(*PLAYERS, count).split()[1] for count in (1, 2, 11, 21, 1011, 1021)]
    assert words == ["spēlētājs", "spēlētāji", "spēlētāji", "spēlētājs", "spēlētāji", "spēlētājs"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_publishers_file_has_its_own_plurals_and_falls_back_sentence_by_sentence(po, encoding):
    body = entry("Map", "Mapą") + entry("Ladder", "") + "#, fuzzy\n" + entry("Shovel", "Łopata")
    body += 'msgid "{}"\nmsgid_plural "{}"\n'.format(*PLAYERS)
    body += 'msgstr[0] "solo"\nmsgstr[1] "{count} gracze"\nmsgstr[2] "{count} graczy"\n'
    with speaking(po(body, encoding=encoding)):
        assert [translated(name) for name in ("Map", "Ladder", "Shovel")] == ["Mapą", "Ladder", "Shovel"]
        assert [say_count(*PLAYERS, count) for count in (1, 3, 5)] == ["solo", "3 gracze", "5 graczy"]
        assert say("{day}", day=DAY) == "środa, 30 grudnia 2026"


def test_a_file_in_a_shipped_language_need_hold_only_what_it_changes(po):
    with speaking(po(entry("Map", "Schatzkarte"), "de_CH", "nplurals=2; plural=(n != 1);")) as catalogue:
        assert (catalogue.lang, say("Map"), say("Ladder")) == ("de-CH", "Schatzkarte", "Leiter")


def test_a_language_that_babel_does_not_know_gets_no_english_dates_or_lists(po):
    with speaking(po(entry("Map", "x"), "xx")):
        assert say("{day}; {squares}", day=DAY, squares=["A1", "B2"]) == "2026-12-30; A1, B2"


@pytest.mark.parametrize("wrong", ["Gracz", "{gracz}", "{player.__class__}", "{player:>999999999}", "{player} {0}"])
def test_a_translation_whose_placeholders_differ_is_named_and_not_used(po, caplog, wrong):
    with speaking(po(entry("Player {player}", wrong))):
        assert say("Player {player}", player=2) == "Player 2"
    assert '"Player {player}" is not used' in caplog.text


def test_a_translation_and_a_value_stay_text(po):
    with speaking(po(entry("Player {player}", "\x1b[2J{player} %s {player.real} {"))):
        assert say("Player {player}", player="{player}") == " [2J{player} %s {player.real} {"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"body": "Dear reader"}, "not a valid .po file"),
        ({"body": ""}, "holds no sentence"),
        ({"body": entry("Map", "é"), "encoding": "cp1252"}, "save it as UTF-8"),
        ({"body": entry("Map", "é"), "encoding": "utf-16"}, "save it as UTF-8"),
        ({"body": entry("Map", "x"), "plural": "nplurals=2; plural=(n / 0);"}, "not a valid .po file"),
        ({"body": entry("Map", "x"), "plural": "nplurals=2; plural=open(n);"}, "not a valid .po file"),
        ({"body": "#" * 3_000_000}, "too large"),
    ],
)
def test_a_broken_file_is_refused_with_its_name_and_the_cause(po, capsys, settings, cause):
    with pytest.raises(BandidaError, match=f"own.po: .*{cause}"):
        load_catalogue(po(**settings))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("lang", "cause"), [("es", "give en, de, fr, lv or a file"), ("no.po", "cannot be read")])
def test_the_option_refuses_what_is_no_language(bandida, lang, cause):
    outcome = bandida("sheet", "--lang", lang, "-o", "-")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
