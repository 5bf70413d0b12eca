"""From nothing to the last round, and what it costs in taps and messages."""

import re
from types import SimpleNamespace

import pytest

from tests.driver import Stage
from tgbot.i18n.language import Words

pytestmark = pytest.mark.engine

EN = SimpleNamespace(
    language="en", names=("Anna", "Boris"), game="Vampire", join="Join", add="Add NPC", thug="Thug", start="Start",
    roll="Roll", end="End fight", next="Next turn", over="The fight is over", back="Back", weapons="Weapons",
    gun="Shotgun", combat="Combat traits", stamina="Stamina 1",
    typed="dexterity 5, firearms 5, wits 5, fortitude 5, courage 5",
)  # fmt: skip
RU = SimpleNamespace(
    language="ru", names=("Анна", "Борис"), game="Вампиры: Маскарад", join="В бой", add="Добавить НИП",
    thug="Громила", start="Начать", roll="Бросок", end="Закончить бой", next="След. ход", over="Бой окончен",
    back="Назад", weapons="Оружие", gun="Дробовик", combat="Для боя", stamina="Выносливость 1",
    typed="ловкость 5, стрельба 5, смекалка 5, стойкость 5, смелость 5",
)  # fmt: skip


@pytest.mark.parametrize("words", [EN, RU], ids=["en", "ru"])
@pytest.mark.long
def test_two_people_fight_two_npcs_to_the_end_though_the_process_is_killed(loop, standin, process, words):
    stage = Stage(loop, standin, process.settle)
    people = [stage.person(name, words.language) for name in words.names]
    for person in people:
        person.says(f"/new vampire {person.name}")
        person.says(words.typed)
        for label in words.combat, words.stamina, "5", words.back, words.weapons, "1/2", words.gun:
            person.taps(label)
    gm = people[0]
    group = stage.group(*people)
    gm.adds_bot(group)
    gm.taps(words.game)
    for person in people:
        person.taps(words.join)
    for label in words.add, words.thug, words.thug, words.start:
        gm.taps(label)

    killed = False
    while not group.card.button(words.end):
        heading = group.card.text.splitlines()[0]
        player = next((person for person in people if person.name in heading), None)
        if player is None:
            gm.taps(words.next)
            continue
        player.taps(group.card.buttons[0])
        if not killed:
            player.taps("+1")
            process.kill()
            process.start()
            killed = True
        player.taps(words.roll)
    gm.taps(words.end)

    assert killed
    assert words.over in group.last.text
    assert group.text.count("+ поправка 1" if words is RU else "+ modifier 1") == 1
    if words is RU:
        assert not re.search("[A-Za-z]{2}", re.sub(r"/\w+", "", group.text))
    assert "ERROR" not in process.log
    assert stage.refused == [] or all("not modified" in each.description for each in stage.refused)


def test_ten_inputs_lead_from_adding_the_bot_to_the_first_attack(stage, dice):
    gm, *players = (stage.person(name) for name in ("Greg", "Ann", "Bob", "Cy"))
    group = stage.group(gm, *players)
    gm.adds_bot(group)
    dice.order("Viktor", "Nadia", "Yara", "Thug 1", "Thug 2")
    gm.taps("Vampire")
    for player, character in zip(players, ("Viktor", "Nadia", "Yara"), strict=True):
        player.taps(character)
    for label in "Add NPC", "Thug", "Thug", "Start":
        gm.taps(label)
    players[0].taps("Thug 1")
    players[0].taps("Roll")
    assert "⚔️ Viktor → Thug 1" in group.messages[-2].text
    assert stage.inputs == 10


def test_an_attack_is_two_taps_and_three_writes_and_again_is_one_tap(stage, fight, dice):
    group, anna = fight.group, fight.anna
    inputs, writes = stage.inputs, group.writes
    anna.taps("Thug 1")
    assert "Dexterity 3 + Firearms 2 + pistol 2 = 7 dice\n92% to hit" in group.card.text
    dice.next("attack", 10, 8, 3, 1, 5, 2, 7, 9)
    anna.taps("Roll")
    assert (stage.inputs - inputs, group.writes - writes) == (2, 3)
    result = group.messages[-2]
    assert "🎲 10 8 7 5 3 2 1 · extra for 10s: 9 → 3 successes (8+)" in result.text
    assert "3 lethal levels\nThug 1: bloodied" in result.text
    assert result.buttons == []
    assert f'<a href="tg://user?id={fight.boris.id}">Boris</a>' in group.card.html

    fight.gm.taps("Next round")
    inputs, writes = stage.inputs, group.writes
    anna.taps("Again: pistol → Thug 1")
    assert (stage.inputs - inputs, group.writes - writes) == (1, 2)
    assert group.text.count("⚔️ Anna → Thug 1") == 2


def test_wounds_and_blood_stay_on_the_sheet(fight):
    fight.gm.says("/damage anna 3 lethal")
    fight.anna.taps("More…")
    fight.anna.taps("Heal")
    fight.gm.says("/end")
    fight.anna.says("/sheet")
    assert "XX····· Hurt −1🎲 🩸9/10" in fight.group.last.text


def test_one_person_runs_both_sides_in_private_and_sees_every_number(stage, dice):
    gm = stage.person("Greg")
    gm.says("/start")
    dice.order("Nadia", "Cop 1")
    for label in "Vampire", "Nadia", "Add NPC", "Cop", "Start", "Cop 1":
        gm.taps(label)
    assert "− armour 2 = 8 dice" in gm.private.card.text
    assert "to wound" in gm.private.card.text
    dice.always(attack=2)
    for label in "Roll", "Nadia", "Roll", "GM", "End fight":
        gm.taps(label)
    assert "Dexterity 2 + Firearms 2 + pistol 2" in gm.private.text
    assert "The fight is over" in gm.private.last.text


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(("game", "hero"), [("vampire", "shooter"), ("dark_heresy", "guardsman")])
def test_the_examples_in_help_work_as_written(stage, dice, language, game, hero):
    person, _ = stage.person("Ann", language), Words(language, game)
    person.says(f"/fight {game}")
    person.taps(_.menu(hero))
    person.says("/help")
    first_page = person.private.last
    person.taps("👤")
    npc = re.search("/npc [^—]+", person.private.last.text)[0]
    attack, roll = (re.search(f"/{command} [^—,]+", first_page.text)[0] for command in ("attack", "roll"))
    person.says(npc)
    person.says(roll)
    assert "🎲" in person.private.last.text
    dice.next(f"initiative:{_.name(hero)}", 10)
    person.says("/begin")
    person.says(attack)
    person.taps(person.private.last.buttons[0])
    assert f"⚔️ {_.name(hero)} →" in person.private.text
