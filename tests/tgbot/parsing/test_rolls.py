"""Every word of a roll is used, shown as the comment, or refused by name."""

import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from core.chronicle.checks import Check
from core.refusal import Refusal
from core.rulesets import RULESETS
from core.value import adapter
from tests.long_runs import mostly_long
from tgbot.games.rolling import grammar
from tgbot.i18n.language import Words
from tgbot.parsing import rolls
from tgbot.parsing.names import Unclear
from tgbot.table.roll_lines import written

V, DH = "vampire", "dark_heresy"
GRAMMARS = {
    game: grammar(Words("en"), rules, replace(rules.form.blank, extras={"Путь крови": 3}))
    for game, rules in RULESETS.items()
}
LEAP, AURA = ("dexterity", "athletics"), ("perception", "empathy")


def read(text, game=V):
    typed, stored = rolls.read(text, GRAMMARS[game]), adapter(rolls.TypedRoll)
    assert stored.validate_json(stored.dump_json(typed)) == typed
    return typed


def each(*rows):
    return [(game, text, *rest) for game, texts, *rest in rows for text in texts.split("; ")]


@pytest.mark.parametrize(
    ("game", "text", "check", "comment"),
    each(
        (V, "7 diff 8; 7 dif 8; 7 vs 8; 7 @8; 7@8; 7 8; 7 diff: 8; 7 diff=8; 7 dificulty 8", Check((), 7, 8), ""),
        (V, "7 сл 8; 7 сл. 8; 7 сл8; 7сл8; 7 диф 8; 7 против 8; 7 по сложности 8", Check((), 7, 8), ""),
        (V, "7 (сложность 8); 7 dice diff 8; 7 кубов со сложностью 8; 7 кубиков, сл 8", Check((), 7, 8), ""),
        (V, "7d10 diff 8; 7к10 сл 8; 7d10 8; diff 8 7; 6 diff 8 +1", Check((), 7, 8), ""),
        (V, "7 8 стреляю; 7 стреляю, сл 8; 7 сл 8 — стреляю; 7 сл 8\nстреляю", Check((), 7, 8), "стреляю"),
        (V, "7 (сл 8, воля) прыжок; 7 прыжок воля сл 8; 7 wp 8 прыжок", Check((), 7, 8, True), "прыжок"),
        (V, "dex+athletics 8; (dex+athletics) diff 8; Ловкость + Атлетика, сложность 8", Check(LEAP, 0, 8), ""),
        (V, "perception+empathy reading the aura diff 8", Check(AURA, 0, 8), "reading the aura"),
        (V, "perception empathy; восприятие, эмпатия; восприятие и эмпатия; percep+emp", Check(AURA, 0), ""),
        (V, "dex+athletics diff 8 +1; dex+athletics +1 die vs 8", Check(LEAP, 1, 8), ""),
        (V, "dex+athletics wp; dex+athletics +wp; dex+athletics с волей", Check(LEAP, 0, None, True), ""),
        (V, "dex+athletics will; dex+athletics+воля; dex athletics и воля", Check(LEAP, 0, None, True), ""),
        (V, "dex+athletics will I make it", Check(LEAP, 0), "will I make it"),
        (V, "7 against his will", Check((), 7), "against his will"),
        (V, "7 воля к победе", Check((), 7), "воля к победе"),
        (V, "7 no wp", Check((), 7), "no wp"),
        (V, "7 shooting at 2 guards", Check((), 7), "shooting at 2 guards"),
        (V, "7 2nd try!", Check((), 7), "2nd try!"),
        (V, "7 # diff 8; 7#diff 8; 7\ndiff 8", Check((), 7), "diff 8"),
        (V, "dex+willpower; ловкость+сила воли", Check(("dexterity", "willpower"), 0), ""),
        (V, "for willpower; for wp; will; СВ; на силу воли; на волю; по силе воли", Check(("willpower",), 0), ""),
        (V, "СВ сл 7; св 7; will diff 7; for willpower diff 7", Check(("willpower",), 0, 7), ""),
        (V, "SC diff 8; СК сл 8; self control 8", Check(("self_control",), 0, 8), ""),
        (V, "на восприятие+эмпатию; for perception and empathy; вос+эмп", Check(AURA, 0), ""),
        (V, "dex+athletics со спецой; dex+athletics with specialty; лов+атл по спеце", Check(LEAP, 0, expert=True), ""),
        (V, "+2 dex+athletics; +3 dex+athletics -1", Check(LEAP, 2), ""),
        (V, "по сложности 8 7; на сложность 8 7", Check((), 7, 8), ""),
        (V, "dex with a knife", Check(("dexterity",), 0), "with a knife"),
        (DH, "for willpower; на силу воли; СВ; will", Check(("willpower",), 0), ""),
        (DH, "for hard inquiry; на дознание сложно", Check(("inquiry",), 0, grade="hard"), ""),
        (DH, "-10 bs; for bs -10; по нс -10", Check(("ballistic_skill",), -10), ""),
        (V, "путь крови", Check(("Путь крови",), 0), ""),
        (V, "soak agg diff 8", Check(("soak",), 0, 8, subtype="aggravated"), ""),
        (DH, "common lore (war) +10; common lore war+10", Check(("common_lore",), 10, subtype="war"), ""),
        (DH, "общие знания (война); общие знания: война", Check(("common_lore",), 0, subtype="war"), ""),
        (DH, "trade (Cook) hard", Check(("trade",), 0, grade="hard", subtype="Cook"), ""),
        (
            DH,
            "inquiry hard; hard inquiry; inquiry (hard); inquiry hard (-20)",
            Check(("inquiry",), 0, grade="hard"),
            "",
        ),
        (DH, "дознание трудно; дознание, сложность трудно", Check(("inquiry",), 0, grade="difficult"), ""),
        (DH, "inquiry a hard question", Check(("inquiry",), 0), "a hard question"),
        (DH, "bs+10 aim +10", Check(("ballistic_skill",), 20), "aim"),
        (DH, "45 (+10); 45 diff +10; 65 −10; 65 —10", Check((), 55), ""),
        (DH, "лов с разбега", Check(("agility",), 0), "с разбега"),
        (DH, "wp; сила воли", Check(("willpower",), 0), ""),
    ),
)
def test_checks(game, text, check, comment):
    assert read(text, game) == rolls.TypedRoll(check, comment)


@pytest.mark.parametrize(
    ("game", "text", "dice", "times"),
    each(
        (V, "2 d10; 2 к10", "2d10", 1),
        (V, "2 к10 + 3; 2d10 fire +3", "2d10 + 3", 1),
        (V, "init; initiative; инициатива; for initiative; на инициативу", "1d10 + initiative 0", 1),
        (DH, "1d10+sb; 1к10 + БС", "1d10 + Strength Bonus 0", 1),
        (V, "7d10!", "7d10!", 1),
        (V, "4d6kh3; 4d6 k3", "4d6kh3", 1),
        (V, "2d20kl1; 2d20kl", "2d20kl1", 1),
        (V, "(2d6+3) * 2; 2×(2d6+3)", "(2d6 + 3) × 2", 1),
        (DH, "7d10>=6f1; 7d10 t6 f1; 7d10≥6f1", "7d10≥6f1", 1),
        (V, "3x 2d6; 3х2к6", "2d6", 3),
    ),
)
def test_dice(game, text, dice, times):
    typed = read(text, game)
    assert (written(Words("en", game), typed.roll), typed.times) == (dice, times)


@pytest.mark.parametrize(
    ("game", "marked"),
    each(
        (V, "4d6 [r1]; 1d20 [adv]; 1d10 [1d6]; [3#1d20]; [4d6dl1]; [2d6/2]; 2d6 [x2]; [d6!!]; [4dF]; [4d6kh5]"),
        (V, "[7d10>6]; [7d10!>=8]; d20 с [преимуществом]; 4d6 drop [lowest]; 2d6 [8]; 2d6 [wp]; 2d6 [diff 8]"),
        (V, "5 [dc 9]; 7 [на 8]; [7/8]; [7,8]; 7 [diff]; 7 diff 8 [diff 9]; 7 [diff 6+2]; 7 [10again]; 7 [rote]"),
        (V, "perception+alertness [law] office; dex [fire]; dex+brawl [vs 2 guards]; [dex-brawl]; 7 [AK-47]"),
        (V, "for [luck]; на [удачу]; wits [SC] diff 8"),
        (DH, "45 [diff 8]; bs [aim 10]; bs [10]; 1d10 [sb]; [soak]; d100 [vs 45]; ws hit him [hard]"),
    ),
)
def test_a_refusal_quotes_what_was_not_understood(game, marked):
    with pytest.raises(Refusal) as refused:
        read(re.sub(r"[][]", "", marked), game)
    assert f"[{refused.value.details['text']}]" in marked


@pytest.mark.parametrize(("text", "option"), [("fort of sand", "Fortitude"), ("will I make it", "Willpower")])
def test_a_rough_name_before_free_text_is_asked_about(text, option):
    with pytest.raises(Unclear) as unclear:
        read(text)
    assert unclear.value.options == [option]


ROLLS = ["7", "45", "2d6", "7d10", "1d20+5", "(d6+1)*2", "dex+brawl", "ловкость", "bs+10", "inquiry", "init", "3x d6"]
PROSE = ["jump", "over", "the", "wall", "прыгаю", "через", "забор", ",", "—", "(quietly)"]
NOTATION = [
    "d8", "2d6", "3к10", "d%", "kh3", "kl1", "k2", "dl1", "r1", "ro2", "e10", "t6", "f1", "x3", "3x", "cs>5", "!", "!!",
    ">=6", "> 5", "<3", "=8", "*2", "* 2", "/2", "^2", "@8", "+1", "+ 2", "-10", "−2", "+dex", "adv", "dis", "dc 9",
    "tn 7", "diff 8", "diff", "сл 8", "сл8", "сложность 7", "vs 8", "против 7", "10again",
]  # fmt: skip


@pytest.mark.parametrize("game", mostly_long(RULESETS))
def test_nothing_that_looks_like_notation_ends_up_in_a_comment(game):
    random, accepted = Random(12), 0
    for _ in range(1500):
        tail = random.choices(PROSE, k=random.randint(0, 3)) + random.choices(NOTATION, k=random.randint(1, 2))
        random.shuffle(tail)
        text = random.choice(ROLLS) + random.choice(["", " ", " ", " "]) + " ".join(tail)
        try:
            comment = read(text, game).comment
        except (Refusal, Unclear):
            continue
        accepted += 1
        # An exclamation mark that ends a word is punctuation.
        comment = re.sub(r"(?<=[^\W\d]|\))!+", "", comment)
        assert set(re.findall(r"[^\s,—()]+", comment)) <= {*PROSE, "quietly"}, text
    assert accepted > 50


@pytest.mark.parametrize("game", RULESETS)
def test_dice_and_numbers_are_read_without_the_sheet(game):
    known = GRAMMARS[game]
    assert rolls.read("2d10+1d6+3", replace(known, sheet=None)) == rolls.read("2d10+1d6+3", known)


@pytest.mark.parametrize("game", RULESETS)
def test_plain_dice_mean_the_same_with_a_comment(game):
    def outcome(text):
        try:
            return rolls.read(text, GRAMMARS[game]).roll
        except Refusal as refusal:
            return refusal.why

    counts, sides = ("", "0", "02", "100", "99999"), ("0", "1", "10", "100", "9999999")
    for parts in product(counts, "dDкД", sides, ("", "+3", "-0", " - 3", " -3", "+ 999999")):
        text = "".join(parts)
        assert outcome(text) == outcome(f"{text} # luck"), text
