"""Specialties, the daytime, helpers and saved rolls, read and written back."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from core.chronicle.checks import Check
from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.typed_edits import apply_edits
from tgbot.games.registry import GAMES
from tgbot.games.rolling import grammar
from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import Words
from tgbot.parsing import rolls
from tgbot.table.roll_lines import spelled

V, DH = "vampire", "dark_heresy"
SAVED = {"aura": "perception+empathy diff 8", "bomb": "2d10+3"}
SHEETS = {
    V: replace(RULESETS[V].form.blank, traits={"firearms": 4}, specialties={"firearms": "pistols"}, rolls=SAVED),
    DH: RULESETS[DH].form.blank,
}
COMPANY = [SimpleNamespace(name=name) for name in ("Kade Voss", "Ione", "Кейд", "Мира")]
SHOT, AURA, SEARCH = Check(("dexterity", "firearms"), 0), Check(("perception", "empathy"), 0, 8), Check(("search",), 0)


def read(game, text):
    return rolls.read(text, grammar(Words("en"), RULESETS[game], SHEETS[game], COMPANY))


def helped(*names):
    return replace(SEARCH, helpers=len(names), helped_by=names)


@pytest.mark.parametrize(
    ("game", "texts", "check", "comment"),
    [
        (V, "dex+firearms spec; dex+firearms+spec; лов+стрельба со специализацией", replace(SHOT, expert=True), ""),
        (
            V,
            "dex+firearms pistols; dex+firearms (Pistols); dex+firearms spec: pistols",
            replace(SHOT, expert=True, expert_in="pistols"),
            "",
        ),
        (V, "dex+firearms without pistols", SHOT, "without pistols"),
        (V, "wits pistols", Check(("wits",), 0), "pistols"),
        (V, "dex+firearms day; dex+firearms by day; ловкость+стрельба днём", replace(SHOT, by_day=True), ""),
        (V, "dex+firearms what a day", SHOT, "what a day"),
        (V, "aura; Aura", AURA, "aura"),
        (V, "aura +1 diff 6 wp the prince", replace(AURA, number=1, difficulty=6, willpower=True), "the prince"),
        (
            DH,
            "search 2 helpers; search +2 helpers; search with two helpers; поиск 2 помощника",
            replace(SEARCH, helpers=2),
            "",
        ),
        (DH, "search with help; search assisted; поиск с помощником", replace(SEARCH, helpers=1), ""),
        (DH, "search with Kade and Ione; search helped by kade voss, ione", helped("Kade Voss", "Ione"), ""),
        (
            DH,
            "поиск с помощью Кейда и Миры; поиск с Кейдом и Мирой; поиск помогают Кейд, Мира",
            helped("Кейд", "Мира"),
            "",
        ),
        (DH, "поиск с помощью лома", SEARCH, "с помощью лома"),
        (DH, "search the room with Ione", SEARCH, "the room with Ione"),
    ],
)
def test_what_is_read_can_be_written_and_read_again(game, texts, check, comment):
    for text in texts.split("; "):
        typed = read(game, text)
        assert (typed.roll, typed.comment) == (check, comment), text
        for language in LANGUAGES:
            assert read(game, spelled(Words(language, game), typed)) == typed


@pytest.mark.parametrize(
    ("game", "texts"),
    [
        (V, "2d6 spec; dex+firearms no specialty; aura + occult; bomb diff 8"),
        (
            DH,
            "search spec; search helped by Nobody; search with Ione and Bob; search helpers; поиск с Ione 1 helper",
        ),
    ],
)
def test_what_is_unclear_is_refused(game, texts):
    for text in texts.split("; "):
        with pytest.raises(Refusal):
            read(game, text)


def test_saved_dice_take_modifiers_and_repeats():
    typed = read(V, "2x bomb -1")
    assert (typed.roll, typed.times) == (read(V, "2d10+3-1").roll, 2)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", [V, DH])
def test_every_trait_that_a_button_offers_is_read_back(game, language):
    def offered(*chosen):
        return [(*chosen, trait) for section in GAMES[game].rolls.menu(chosen).values() for trait in section]

    for traits in (*offered(), *offered("wits")):
        check = Check(traits, 0, 7) if game == V else Check(traits, 0, grade="very_hard")
        assert read(game, spelled(Words(language, game), rolls.TypedRoll(check))).roll == check


@pytest.mark.parametrize(
    ("texts", "specialties"),
    [
        (
            "specialty firearms: Long guns; firearms specialty Long guns; специализация стрельба (Long guns)",
            {"firearms": "Long guns"},
        ),
        ("animal ken 4, specialty animal ken dogs", {"firearms": "pistols", "animal_ken": "dogs"}),
        ("-specialty firearms; remove specialty firearms; specialty firearms: -", {}),
    ],
)
def test_typed_specialties(texts, specialties):
    for text in texts.split("; "):
        assert apply_edits(Words("en"), RULESETS[V], SHEETS[V], text).specialties == specialties


@pytest.mark.parametrize("text", ["specialty brawl: boxing", "specialty pistols", "specialty firearms"])
def test_a_specialty_that_cannot_be_is_refused(text):
    with pytest.raises(Refusal):
        apply_edits(Words("en"), RULESETS[V], SHEETS[V], text)
