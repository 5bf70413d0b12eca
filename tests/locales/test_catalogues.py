"""Everything that a person can be shown exists in every language."""

import re
from enum import Enum
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import tgbot
from core.fight.events import Turn
from core.fight.state import SIDES
from core.rulesets import RULESETS
from tgbot.app import FEATURES
from tgbot.games import refusals
from tgbot.games.registry import GAMES
from tgbot.i18n import glossary
from tgbot.i18n.language import SOURCE_LANGUAGE, Words
from tgbot.i18n.matching import tokens
from tgbot.table import story

KEYWORDS = {"_": None, "phrase": None, "plural": (1, 2), "counted": (1, 2)}
TRANSLATED = [language for language in glossary.LANGUAGES if language != SOURCE_LANGUAGE]
PLACEHOLDERS_AND_TAGS = re.compile(r"\{\w+\}|</?\w+>")


def catalogue(name):
    with (glossary.LOCALES / name).open("rb") as file:
        return [message for message in read_po(file) if message.id]


def examples(command):
    return (Words(SOURCE_LANGUAGE, game).example(command) for game in RULESETS)


@pytest.fixture(scope="module")
def sentences():
    return {found[2] for found in extract_from_dir(Path(tgbot.__file__).parent, keywords=KEYWORDS)}


@pytest.mark.parametrize("name", ["messages.pot", *(f"{language}/messages.po" for language in TRANSLATED)])
def test_the_catalogue_has_exactly_the_sentences_of_the_source(name, sentences):
    assert {message.id for message in catalogue(name)} == sentences, "Run `make translations`."


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_sentence_is_translated_with_the_same_placeholders(language):
    for message in catalogue(f"{language}/messages.po"):
        source = message.id[0] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert all(forms), source
        assert not message.fuzzy, source
        for form in forms:
            assert sorted(PLACEHOLDERS_AND_TAGS.findall(form)) == sorted(PLACEHOLDERS_AND_TAGS.findall(source)), form


def test_russian_has_three_plural_forms():
    assert {len(message.string) for message in catalogue("ru/messages.po") if message.pluralizable} == {3}


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.parametrize("part", ["names", "menu"])
def test_the_glossaries_have_the_same_keys(game, part):
    assert len({frozenset(glossary.table(language, game, part)) for language in glossary.LANGUAGES}) == 1


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_everything_in_a_game_has_a_name(rules):
    form = rules.form
    named = {*form.fields, *form.templates, *form.ready_made, *rules.conditions, *rules.damage_types, *SIDES}
    named |= {key for rack in form.racks.values() for key in rack}
    named |= {each for field in form.fields for each in form.choices(form.blank, field) if isinstance(each, str)}
    assert named - glossary.table("ru", rules.id, "names").keys() == set()
    labels = {"game", "catch_unawares", "own_trait_hint", *form.sections, *form.racks, *form.ready_made}
    labels |= {f"{key}_about" for key in form.ready_made}
    labels |= {
        f"{command}_example"
        for command, each in FEATURES.commands.items()
        if each.fits(rules) and any(examples(command))
    }
    assert labels - glossary.table("ru", rules.id, "menu").keys() == set()


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_no_spelling_means_two_traits_or_two_items(rules):
    for keys in rules.form.fields, [key for rack in rules.form.racks.values() for key in rack]:
        meaning = {}
        for key in keys:
            for spelling in glossary.spellings(rules.id, key):
                assert meaning.setdefault(tokens(spelling), key) == key, spelling


def test_every_refusal_and_notice_has_a_sentence():
    reasons = [kind for kind in Enum.__subclasses__() if kind.__module__.startswith("core.")]
    assert {member for kind in reasons for member in kind} == refusals.REASONS.keys()
    assert set(Turn) == story.NOTICES.keys()
    for view in GAMES.values():
        assert set(type(next(iter(view.notices)))) == view.notices.keys()


def test_the_source_files_that_glossaries_name_exist():
    root = Path(tgbot.__file__).parents[1]
    texts = (each.read_text(encoding="utf-8") for each in root.glob("locales/*/*.toml"))
    named = {path for text in texts for path in re.findall(r"\b(?:tgbot|core)/[\w/]+\.py", text)}
    assert named
    assert [path for path in named if not (root / path).exists()] == []
