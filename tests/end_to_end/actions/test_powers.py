import json
from dataclasses import replace

from core.fight import codec
from core.rulesets import RULESETS
from core.sheet.sheet import Effect, Lasts
from tests.scenes import scene
from tgbot.drawing.page import Section
from tgbot.features.sheets import pictures
from tgbot.storage.models import Character


@scene
def psyker(cell):
    cell.anna.says("psy rating 3, fire bolt, healer, chameleon, compel", cell.anna.private)
    return cell


def test_a_power_between_fights_is_kept_up_ended_and_undone(psyker, dice):
    anna, group = psyker.anna, psyker.group
    dice.next("power", 5, 5)
    anna.says("/use chameleon 2 dice\nShe <fades>.", group)
    assert "She <fades>." in group.last.text
    assert "it works" in group.last.text
    anna.says("/use")
    psyker.boris.taps("End: Chameleon", group)
    assert "End: Chameleon" in str(group.last)
    anna.taps("End: Chameleon")
    anna.says("/use")
    assert "End: Chameleon" not in str(group.last)
    anna.says("/undo")
    anna.says("/use")
    assert "End: Chameleon" in str(group.last)


def test_a_name_with_no_sheet_is_shown_before_the_roll_and_a_secret_npc_shows_nothing(psyker):
    anna, gm, group = psyker.anna, psyker.gm, psyker.group
    anna.says("/use compel the doorman", group)
    assert "The target has no sheet: the doorman." in group.last.text
    anna.taps("Roll")
    assert "Target: the doorman" in group.last.text
    for text in "", "fire bolt Kade", "inflict pain Kade 6 dice":
        gm.says(f"/use rogue psyker: {text}", group)
        assert "cannot say more" in group.last.text
    gm.says("/use rogue psyker: inflict pain Kade")
    assert "Rogue psyker → Kade · Inflict Pain" in group.last.text
    assert "threshold" not in group.last.text


def test_a_power_in_a_fight_takes_several_targets_by_buttons(psyker, dice):
    anna, gm, group = psyker.anna, psyker.gm, psyker.group
    gm.says("/fight", group)
    gm.says("/npc cultist 2")
    anna.says("/join", group)
    dice.order("Ione", "Cultist 1", "Cultist 2")
    gm.says("/begin")
    anna.says("/use healer Kade")
    assert "must both be in the fight" in group.last.text
    for label in "More…", "Powers", "Fire Bolt", "Cultist 1", "Targets", "Cultist 2":
        anna.taps(label, message=group.card)
    dice.next("power", 1, 1, 1)
    anna.taps("Roll")
    assert "Ione → Cultist 1, Cultist 2 · Fire Bolt" in group.text
    assert "A Half action is left" in group.card.text


def test_a_target_with_no_sheet_needs_a_difficulty_and_the_last_blood_a_second_tap(coterie):
    anna, group = coterie.anna, coterie.group
    anna.says("dominate 5, protean 4, auspex 3, manipulation 4, blood 1", anna.private)
    anna.says("/use", group)
    for label in "Dominate", "Command", "Someone with no sheet", "7", "Roll":
        anna.taps(label, message=group.last)
    assert "difficulty 7" in group.last.text
    anna.says("/use feral claws")
    assert "last blood point" in group.last.text
    anna.taps("Go ahead")
    assert "🩸0/10" in group.last.text


def test_secretly_holds_through_the_warning_of_the_last_blood(coterie):
    anna = coterie.anna
    anna.says("protean 2, blood 1", anna.private)
    anna.says("/use")
    for label in "Feral Claws", "Secretly":
        anna.taps(label)
    assert "last blood point" in anna.private.card.text
    anna.taps("Go ahead")
    assert "🩸0/10" in anna.private.last.text
    assert "Feral Claws" not in coterie.group.text


def test_a_secret_effect_is_in_neither_the_export_nor_the_picture(coterie, monkeypatch):
    anna, pages = coterie.anna, []
    effects = Effect("haunting", lasts=Lasts.NIGHT, secret=True), Effect("limping", lasts=Lasts.NIGHT)
    row = Character.get(Character.name == "Anna")
    row.sheet = codec.dump_sheet(replace(codec.load_sheet(RULESETS["vampire"], row.sheet), effects=effects))
    row.save()
    anna.says("/export", anna.private)
    assert [each["name"] for each in json.loads(anna.private.last.document.data)["effects"]] == ["limping"]
    monkeypatch.setattr(pictures, "Section", lambda *parts: pages.append(repr(parts)) or Section(*parts))
    anna.says("/sheet")
    anna.taps("Picture")
    assert "limping" in str(pages)
    assert "haunting" not in str(pages).lower()
