"""What a typed edit changes, what it asks about, and what it refuses."""

import pytest

from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.typed_edits import apply_edits
from tgbot.i18n.glossary import spellings
from tgbot.i18n.language import Words
from tgbot.parsing import typed_edits
from tgbot.parsing.typed_edits import Question

STARTS = {
    "vampire": "brujah, strength 2, willpower 4/5, blood 8, lethal 1, celerity 1, Herd 2, knife, pistol",
    "dark_heresy": "fate 3, awareness +20",
}


def start(game):
    rules = RULESETS[game]
    return apply_edits(Words("en", game), rules, rules.form.blank, STARTS[game])


def read(game, text, answers=None, **how):
    """The new values of what has changed, or a question."""
    rules, sheet = RULESETS[game], start(game)
    after = typed_edits.read(Words("en", game), rules, sheet, text, answers or {}, **how)
    return after if isinstance(after, Question) else {each.key: each.new for each in rules.form.changes(sheet, after)}


def cases(game, *rows):
    return [(game, text, meant) for texts, meant in rows for text in texts.split("|")]


@pytest.mark.parametrize(
    ("game", "text", "changes"),
    cases(
        "vampire",
        ("blood -1|кровь −1|-1 blood|минус 1 кровь|spend 1 blood|потратил 1 крови|blood -= 1|blood 7/10", {"blood": 7}),
        ("blood +1|blood + 1|+1 крови|кровь: 9|blood=9|add 1 blood|запас крови 9", {"blood": 9}),
        ("сила — 3|сила-3|str3|3 strength|Strength ●●●○○|strength (3)|strength 2 -> 3|strenght 3", {"strength": 3}),
        ("set strength to 3|raise str by 1|подними силу до 3|+1 к силе|сила 3 точки|1. сила 3", {"strength": 3}),
        ("willpower 6|will 6|воля — 6|сила воли 6|max willpower +1|willpower 5/6", {"willpower": 6}),
        ("spend 1 wp|трачу 1 волю|temp wp -1|current willpower 3|воля 3/5", {"willpower_spent": 2}),
        ("clan Gangrel, strength 4|клан Гангрел, сила 4|clan gangrel str 4", {"clan": "gangrel", "strength": 4}),
        ("клан Тореадор|клан — Тореадор|Clan: Toreador|toreador", {"clan": "toreador"}),
        ("clan Daughters of Cacophony", {"clan": "Daughters of Cacophony"}),
        ("10 поколение|поколение 10|10-е поколение|10th gen|generation 10", {"generation": 10}),
        ("blood 15, generation 8", {"blood": 15, "generation": 8}),
        ("тип гуль|kind ghoul|ghoul", {"kind": "ghoul", "blood": 2}),
        ("contacts 2, allies 3|contacts 2 allies 3|contacts 2 and allies 3", {"contacts": 2, "allies": 3}),
        ("Contacts 2, contacts +1", {"contacts": 3}),
        ("herd 3|HERD +1", {"herd": 3}),
        ("-herd|herd 0|remove herd", {"herd": 0}),
        ("nature judge|натура судья|Nature: Judge", {"nature": "judge"}),
        ("маска бонвиван|demeanour bon vivant", {"demeanor": "bon_vivant"}),
        ("nature Quiet Zealot", {"nature": "Quiet Zealot"}),
        ("sire Marcus|сир: Marcus|Sire — Marcus", {"sire": "Marcus"}),
        ("concept: tired cop, ex-boxer, str 3", {"concept": "tired cop, ex-boxer", "strength": 3}),
        ("concept: cop, clan Kiasyd, sire Ada", {"concept": "cop", "clan": "Kiasyd", "sire": "Ada"}),
        ("Path of Night 6|path: Path of Night 6", {"path": "Path of Night", "humanity": 6}),
        ("путь 7|path: 7", {"humanity": 7}),
        ("path of blood 2|путь крови 2", {"path_of_blood": 2}),
        ("merit Eidetic Memory 2|достоинство Eidetic Memory (2)", {"merits": "Eidetic Memory 2"}),
        ("dom 2|дом 2", {"dominate": 2}),
        ("Deception 2", {"Deception": 2}),
        ("-knife|- knife|убери нож|no knife", {"knife": 0}),
        ("no celerity|Disciplines: Celerity 0", {"celerity": 0}),
        ("strength 3 shotgun|- strength 3\n- shotgun|сила 3 и дробовик", {"strength": 3, "shotgun": 1}),
    )
    + cases(
        "dark_heresy",
        ("dodge trained|trained dodge|dodge|уклонение изучено|dodge +0", {"dodge": "trained"}),
        ("dodge +10|dodge 10|dodge+10|уклонение — 10", {"dodge": "plus_10"}),
        ("awareness", {}),
        ("home world hive|родной мир улей|hive world", {"home_world": "hive_world"}),
        ("home world Forge", {"home_world": "Forge"}),
        ("divination: Doubt first. Then, burn", {"divination": "Doubt first. Then, burn"}),
        (
            "common lore war +10|common lore (war) +10",
            {"common lore (war)": "plus_10"},
        ),
        ("common lore (war)|common lore (war) trained", {"common lore (war)": "trained"}),
        ("common lore (war), общие знания (war) +20", {"common lore (war)": "plus_20"}),
        ("-awareness|awareness untrained|бдительность не изучено", {"awareness": "untrained"}),
        ("ws +5|WS35|НР — 35|weapon skill 35%", {"weapon_skill": 35}),
        ("раны 8/12", {"wounds": 12, "wounds_lost": 4}),
        ("lost 3 wounds|wounds left 7", {"wounds_lost": 3}),
        ("size hulking|размер крупный", {"size": "hulking"}),
        ("3 frag grenades|frag grenade x3|3 фраг-гранаты", {"frag_grenade": 3}),
    ),
)
def test_what_is_clear_is_done(game, text, changes):
    assert read(game, text) == changes


@pytest.mark.parametrize(
    ("game", "text", "outcomes"),
    cases(
        "vampire",
        ("blood - 1|кровь — 1|blood-1|кровь- 1", [{"blood": 1}, {"blood": 7}]),
        ("willpower +1|+1 воля", [{"willpower_spent": 0}, {"willpower": 6}]),
        ("воля -1|wp −1", [{"willpower_spent": 2}, {"willpower": 4}]),
        ("воля - 2", [{"willpower": 2}, {"willpower_spent": 3}]),
        ("2 lethal", [{"lethal": 2}, {"lethal": 3}]),
        ("con 3", [{"contacts": 3}, {"conscience": 3}, {"conviction": 3}]),
        ("judge|судья", [{"nature": "judge"}, {"demeanor": "judge"}]),
        ("nos", [{"clan": "nosferatu"}]),
        ("clan tor", [{"clan": "toreador"}, {"clan": "tor"}]),
        ("Iron Will 3", [{"Iron Will": 3}]),
        ("Ventrue Politics 2", [{"clan": "ventrue", "politics": 2}, {"politics": 2}]),
        ("remove knife and pistol", [{"knife": 0, "pistol": 0}, {"knife": 0}]),
        ("dex 4, blood - 1", [{"dexterity": 4, "blood": 1}, {"dexterity": 4, "blood": 7}, {"dexterity": 4}]),
    )
    + cases(
        "dark_heresy",
        ("wounds -3|раны −3", [{"wounds_lost": 3}, {"wounds": 7}]),
        ("fate -1", [{"fate_spent": 1}, {"fate": 2}]),
        ("Juggling +10", [{"Juggling": "plus_10"}]),
    ),
)
def test_what_is_in_doubt_is_asked(game, text, outcomes):
    question = read(game, text)
    assert [read(game, text, {question.text: option.id}) for option in question.options] == outcomes


@pytest.mark.parametrize(
    ("game", "text", "quoted"),
    [
        *(("vampire", text, text) for text in ("no", "да", "thanks", "strength", "no blood", "not ghoul", "blood--")),
        *(("vampire", text, text) for text in ("blood 1.5", "blood +-1", "strength 3-4", "strength 3 4", "dex 3?")),
        ("vampire", "blood - 1, hello there", "hello there"),
        ("vampire", "blood -1 for celerity", "for celerity"),
        *(("dark_heresy", text, text) for text in ("no", "trained", "dodge -10", "dodge +15")),
    ],
)
def test_a_refusal_quotes_what_was_not_understood_with_an_example_that_works(game, text, quoted):
    with pytest.raises(Refusal) as refused:
        read(game, text)
    assert refused.value.details["text"] == quoted
    assert all(len(read(game, Words(language, game).example("edit"))) >= 2 for language in ("en", "ru"))


@pytest.mark.parametrize("text", ["blood 7/15", "-shotgun", "willpower 6/5", "strength 9, blood - 1"])
def test_the_impossible_is_refused_before_any_question(text):
    with pytest.raises(Refusal):
        read("vampire", text)


@pytest.mark.long
def test_no_beginning_of_a_word_changes_a_sheet_by_itself():
    form = RULESETS["vampire"].form
    keys = [*form.choices(form.blank, "clan"), *form.choices(form.blank, "kind"), *form.racks["weapons"]]
    names = {name.lower() for key in keys for name in spellings("vampire", key)}
    for beginning in {name[:size].strip() for name in names for size in (2, 4)} - names:
        try:
            outcome = read("vampire", beginning)
        except Refusal:
            continue
        assert isinstance(outcome, Question), beginning


def test_where_own_traits_were_asked_for_they_need_no_confirming():
    typed = "Iron Will 2, Brujah Status 1, strength 3"
    assert read("vampire", typed, own_traits=True) == {"Iron Will": 2, "Brujah Status": 1, "strength": 3}


def test_a_listed_short_form_is_its_trait_and_a_common_word_asks():
    assert read("vampire", "СВ 6") == read("vampire", "willpower 6")
    assert isinstance(read("vampire", "for 3"), Question)
