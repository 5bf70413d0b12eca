"""Two scenes with powers, typed as a table would type them, in both languages."""

import pytest


def seat(stage, language):
    gm, anna, boris = (stage.person(name, language) for name in ("Greg", "Ann", "Bob"))
    group = stage.group(gm, anna, boris)
    gm.adds_bot(group)
    return group, gm, anna, boris


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_tremere_and_a_gangrel_against_a_hunter(stage, dice, language):
    def say(english, russian):
        return english if language == "en" else russian

    group, gm, anna, boris = seat(stage, language)
    anna.says("/new vampire Anna", anna.private)
    anna.says("clan tremere, thaumaturgy 4, willpower 5, strength 3, dexterity 3, brawl 3, wits 3, blood 6")
    boris.says("/new vampire Boris", boris.private)
    boris.says("clan gangrel, protean 2, strength 4, dexterity 3, brawl 4, wits 3, self-control 2, blood 8")
    gm.says("/fight vampire", group)
    anna.says("/join", group)
    boris.says("/join", group)
    gm.says(say("/npc hunter", "/npc охотник"))
    dice.next("initiative:Anna", 10)
    dice.next("initiative:Boris", 8)
    dice.always(initiative=1, soak=2, grapple=9, attack=2)
    gm.says("/begin")

    dice.next("check", 7, 9, 3, 4, 5)
    anna.says(say("/use theft of vitae hunter", "/use хищение крови охотник"))
    boris.says(say("/use feral claws", "/use когти зверя"))
    gm.says("/next")

    for label in say("More…", "Другое…"), say("Grapple", "Захват"), say("Hunter 1", "Охотник 1"):
        anna.taps(label, group)
    boris.says(say("/use feral claws", "/use когти зверя"))
    dice.next("check", 2, 3)
    boris.says(say("/roll frenzy taunt", "/roll безумие насмешка"))
    dice.next("attack", 8, 9)
    boris.says(say("/attack hunter claws", "/attack охотник когти"))

    told = group.transcript()
    for line in (
        say("Anna gains blood: 2.", "Anna получает витэ: 2."),
        say("Anna holds Hunter 1", "Anna держит"),
        say("Feral Claws: it is already in effect.", "Когти Зверя: уже действует."),
        say("Boris is in frenzy", "Boris в безумии"),
        say("claws 1 − target 3 = 6 dice", "когти 1 − защита и броня 3 = 6 кубиков"),
        say("2 lethal levels", "2 летальных повреждения"),
    ):
        assert line in told
    assert group.card.text.count("🩸7/10") == 2


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_psykers_party_against_a_daemon(stage, dice, language):
    def say(english, russian):
        return english if language == "en" else russian

    group, gm, anna, boris = seat(stage, language)
    anna.says("/new dh Ione", anna.private)
    anna.says("willpower 45, agility 35, wounds 11, psy rating 3, fire bolt")
    boris.says("/new dh Kade", boris.private)
    boris.says("willpower 30, agility 30, wounds 13")
    gm.says("/fight dh", group)
    anna.says("/join", group)
    boris.says("/join", group)
    gm.says(say("/npc lesser daemon", "/npc младший демон"))
    dice.next("initiative:Ione", 10)
    dice.always(initiative=1, damage=8, shock=6, reaction=99)
    gm.says("/begin")
    dice.next("fear:Ione", 10)
    dice.next("fear:Kade", 45)
    gm.taps("😱", group)
    dice.next("power", 9, 5, 2)
    dice.next("attack", 12, 99)
    dice.next("phenomena", 10)
    anna.says(say("/use fire bolt daemon 3 dice", "/use огненная стрела демон 3 кубика"))

    for line in (
        say("Kade, Shock 6 + 20 = 26", "Kade, Шок 6 + 20 = 26"),
        say("= 20, threshold 11 → it works", "= 20, порог 11 → сработало"),
        say("Overbleed: bolts +1", "Избыток: стрелы +1"),
        say("Phenomena 10", "Феномен 10"),
        say("8 + Fire Bolt 5 = 13", "8 + Огненная стрела 5 = 13"),
    ):
        assert line in group.transcript()
    assert say("trembling −10", "дрожь −10") in group.card.text
