"""The reference covers the rules, in both languages, with the rules' own numbers."""

import re
from dataclasses import replace

import pytest

from core.dark_heresy.combat.options import Mode
from core.dark_heresy.sheet import armoury
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS
from core.dark_heresy.sheet.gear import Quality
from core.dark_heresy.sheet.traits import TALENTS
from core.rulesets import RULESETS
from core.vampire.powers.table import LADDERS, POWERS
from core.vampire.sheet import gear
from core.vampire.sheet.health import LEVELS, Harm
from tgbot.games.reference import entry, summary, title, topics, wording
from tgbot.games.registry import GAMES
from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import Words
from tgbot.i18n.markup import fits, plain
from tgbot.i18n.matching import matches, tokens

CATALOGUED = {
    "vampire": {*gear.WEAPONS, *gear.ARMOUR, *Harm, *(level[0] for level in LEVELS)},
    "dark_heresy": {*armoury.WEAPONS, *armoury.ARMOUR, *Quality, *TALENTS, *Mode, *CREATURE_TRAITS},
}
LONGEST_LINE = 120
LONGEST_LABEL = 28


@pytest.fixture(params=[(language, game) for game in RULESETS for language in LANGUAGES], ids="-".join)
def words(request):
    return Words(*request.param)


def read(words, key):
    return [plain(line) for line in entry(words, key, GAMES[words.game].reference)]


def test_the_languages_have_the_same_keys_and_placeholders(words):
    def shape(language):
        return {
            (part, key): sorted(re.findall(r"\{.*?\}", said))
            for part, entries in wording(language, words.game).items()
            for key, said in entries.items()
        }

    assert shape(words.language) == shape("en")


def test_every_title_belongs_to_a_topic(words):
    assert wording(words.language, words.game)["titles"].keys() <= topics(words.game).keys()


def test_every_entry_is_a_bold_title_and_a_few_short_lines(words):
    for key in topics(words.game):
        lines = entry(words, key, GAMES[words.game].reference)
        assert lines[0].startswith("<b>"), key
        assert 2 <= len(lines) <= (9 if key in {*POWERS, *LADDERS} else 5), key
        assert fits(lines), key
        for line in read(words, key):
            assert 0 < len(line) <= LONGEST_LINE, line
            assert not re.search(r"[{}_]", line), line


@pytest.mark.parametrize("game", RULESETS)
def test_the_russian_has_no_english_in_it(game):
    for key in topics(game):
        without_commands = re.sub("/[a-z]+", "", " ".join(read(Words("ru", game), key)))
        # A lone X is the mark of lethal damage.
        assert not re.search("[A-Za-z]", without_commands.replace(" X ", " ")), key


@pytest.mark.parametrize("game", RULESETS)
def test_everything_in_the_rules_has_an_entry(game):
    rules = RULESETS[game]
    expected = {*CATALOGUED[game], *rules.house_rules, *rules.conditions, *rules.checks.named}
    assert expected - topics(game).keys() == set()


def test_every_title_finds_its_own_topic(words):
    for key in topics(words.game):
        assert matches(title(words, key), topics(words.game)) == [key]


@pytest.mark.parametrize("game", RULESETS)
def test_no_spelling_means_two_topics(game):
    meaning = {}
    for key, spellings in topics(game).items():
        for spelling in spellings:
            assert meaning.setdefault(tokens(spelling), key) == key, spelling


def test_a_house_rule_has_a_short_label_and_a_one_line_summary(words):
    for rule in RULESETS[words.game].house_rules:
        assert len(title(words, rule)) <= LONGEST_LABEL, rule
        assert read(words, rule)[:-1] == [title(words, rule), summary(words, rule)]


@pytest.mark.parametrize(
    ("game", "language", "typed", "shown"),
    [
        ("vampire", "en", "katana", ["Sword", "Strength + Melee + 3", "lethal"]),
        ("vampire", "ru", "дробавик", ["Дробовик", "Рейтинг: 4", "вампирам — ударные"]),
        ("vampire", "en", "тяж брон", ["Heavy vest", "wearer: −3", "wearer: −4", "Defense penalty: −2"]),
        ("vampire", "ru", "cripled", ["Искалечен", "6 из 7", "−5"]),
        ("vampire", "ru", "доминирование", ["● Приказ", "Внушение", "Забвение", "Порабощение", "●●●●● Вселение"]),
        ("vampire", "en", "theft of vitae", ["Path of Blood ●●●●", "Willpower · difficulty 7 · 🩸 1"]),
        ("vampire", "en", "gen", ["15–13: 10/1/5", "4: 50/10/9"]),
        ("vampire", "en", "old dice", ["usually 6"]),
        ("vampire", "en", "attacks use old", ["off by default"]),
        ("vampire", "en", "wounds weaken soak", ["on by default"]),
        ("dark_heresy", "en", "bolter", ["1d10+5 Explosive", "Pen 4", "90 m", "1/2/–", "Clip: 24", "Tearing"]),
        ("dark_heresy", "ru", "плазмаган", ["1к10+6", "8 × Полное Действие", "Подзарядка, Перегрев"]),
        ("dark_heresy", "en", "bow", ["reload: Half action"]),
        ("dark_heresy", "ru", "кальчуга", ["Очки брони: 3", "руки, торс, ноги", "Примитивная"]),
        ("dark_heresy", "en", "hit loc", ["1–10 head", "86–100 left leg"]),
        ("dark_heresy", "ru", "осечка", ["96+", "94+"]),
        ("dark_heresy", "en", "unbalansed", ["−10 to Parry"]),
    ],
)
def test_a_rough_name_finds_the_entry_and_its_numbers(game, language, typed, shown):
    [key] = matches(typed, topics(game))
    said = "\n".join(read(Words(language, game), key))
    assert [each for each in shown if each not in said] == []


def test_a_new_weapon_needs_no_words_of_its_own(monkeypatch):
    monkeypatch.setitem(armoury.WEAPONS, "hellgun", replace(armoury.WEAPONS["lasgun"], id="hellgun", pen=3))
    assert read(Words("en", "dark_heresy"), "hellgun")[:2] == ["Hellgun", "Basic · 1d10+3 Energy · Pen 3"]
