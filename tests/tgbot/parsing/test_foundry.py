"""Foundry VTT actors. The two files were written for these tests, and the expected values are model-labelled."""

import json
from pathlib import Path

import pytest

from core.refusal import Refusal
from core.vampire.sheet.gear import WEAPONS, Armour, Arms, Weapon
from core.vampire.sheet.health import Harm, Track
from core.vampire.sheet.sheet import Sheet
from core.vampire.sheet.traits import ATTRIBUTES
from tests.one_sheet import read_text
from tgbot.games.importing import looks_like_a_sheet
from tgbot.parsing.imported import Doubt, Doubtful
from tgbot.parsing.unreadable import Unreadable

ILSE = Sheet(
    clan="gangrel",
    generation=10,
    blood=7,
    willpower_spent=2,
    damage=Track(lethal=2),
    traits=dict(zip(ATTRIBUTES, (3, 4, 2, 1, 2, 2, 3, 2, 3), strict=True))
    | {"brawl": 2, "animal_ken": 1, "crafts": 2, "technology": 3, "fortitude": 3, "herd": 2}
    | {"willpower": 6, "humanity": 5, "conviction": 2, "courage": 4},
    extras={"Intuition": 1},
    weapons=(WEAPONS["heavy_pistol"], Weapon("Pipe", Arms.BRAWL, 2, Harm.BASHING)),
    armour=(Armour("Long coat", 2, 2, 1),),
    notes="Owes a boon.",
)


def actor(layout):
    return json.loads((Path(__file__).parents[2] / "samples" / f"foundry-{layout}-layout.json").read_bytes())


def read(document):
    return read_text(json.dumps(document))


@pytest.mark.parametrize("layout", ["older", "newer"])
def test_both_layouts_give_the_same_character(layout):
    imported = read(actor(layout))
    assert (imported.name, imported.sheet) == ("Ilse Marrow", ILSE)
    assert imported.doubts == (Doubt(Doubtful.CATALOGUE_WINS, "heavy_pistol", "Pistol (hvy.) 5"),)
    assert looks_like_a_sheet(json.dumps(actor(layout))[:500])


@pytest.mark.parametrize("order", [1, -1])
def test_the_power_called_fortitude_is_not_the_discipline(order):
    document = actor("older")
    imported = read(document | {"items": document["items"][::order]})
    assert (imported.sheet["fortitude"], imported.unread) == (3, ("Fortitude (disciplinepower)",))


def test_a_werewolf_is_refused_in_either_layout():
    newer = actor("newer")
    newer["system"]["settings"]["splat"] = "werewolf"
    for document in actor("older") | {"type": "Werewolf"}, newer:
        with pytest.raises(Refusal) as refused:
            read(document)
        assert (refused.value.why, refused.value.details) == (Unreadable.OTHER_KIND, {"kind": "werewolf"})


def test_a_ghoul_is_a_variant_of_a_mortal():
    document = actor("older") | {"type": "Mortal"}
    document["system"]["settings"] = {"variant": "ghoul"}
    assert read(document).sheet.kind == "ghoul"


@pytest.mark.parametrize("value", [None, "many", 2.5, True, float("nan"), []])
def test_a_rating_that_is_no_whole_number_is_reported(value):
    document = actor("older")
    document["system"]["attributes"]["strength"]["value"] = value
    assert (Doubtful.UNCLEAR, "strength") in [(doubt.kind, doubt.key) for doubt in read(document).doubts]


@pytest.mark.parametrize("layout", ["older", "newer"])
def test_the_rest_of_the_sheet_is_filled(layout):
    document = actor(layout)
    system = document["system"]
    words = {"nature": "Loner", "demeanor": "Old soul", "concept": "Trapper", "derangement": "Paranoia, Fugue"}
    if layout == "older":
        system |= words | {"sire": "Greta", "gear": "<p>Rope, lantern</p>"}
    else:
        system["bio"] |= words
        system["bio"]["splatfields"]["sire"] = {"value": "Greta"}
        system["gear"] = {"notes": "<p>Rope</p><p>lantern</p>"}
    system["attributes"]["dexterity"]["speciality"] = "swift"
    document["items"] += [
        {"name": name, "type": kind, "system": {"type": f"wod.types.{subtype}", **numbers}}
        for name, kind, subtype, numbers in (
            ("Iron Will", "Feature", "merit", {"level": "3"}),
            ("Nightmares", "Feature", "flaw", {"level": "1"}),
            ("The Lure of Flames", "Power", "disciplinepath", {"value": 2}),
            ("First story", "Experience", "expgained", {"amount": 12}),
            ("Brawl 2", "Experience", "expspent", {"amount": -4, "isspent": True}),
            ("Brawl 3", "Experience", "expspent", {"amount": -6, "isspent": False}),
        )
    ]
    imported = read(document)
    sheet = imported.sheet
    assert (sheet.nature, sheet.demeanor, sheet.concept, sheet.sire) == ("loner", "Old soul", "Trapper", "Greta")
    assert (sheet.merits, sheet.flaws, sheet["lure_of_flames"]) == ({"Iron Will": 3}, {"Nightmares": 1}, 2)
    assert (sheet.derangements, sheet.belongings) == (("Paranoia", "Fugue"), ("Rope", "lantern"))
    assert (sheet.specialties, sheet.xp, sheet.xp_spent) == ({"dexterity": "swift"}, 8, 4)
    assert "Brawl 3" in imported.unread


def test_only_the_armour_that_is_equipped_is_worn():
    document = actor("older")
    spare = {"isequipped": False, "soak": {"lethal": 1}}
    document["items"].insert(0, {"name": "Parka", "type": "Armor", "system": spare})
    imported = read(document)
    assert imported.sheet.armour == ILSE.armour
    assert "Parka" in imported.unread


def test_a_custom_clan_and_a_path_get_their_names_and_the_rest_is_listed():
    document = actor("older")
    document["system"] |= {"clan": "custom", "custom": {"clan": "Samedi", "sect": ""}, "weakness": "<p>Rots</p>"}
    document["system"]["advantages"]["path"]["label"] = "wod.advantages.path.feralheart"
    imported = read(document)
    assert (imported.sheet.clan, imported.sheet.path) == ("Samedi", "Path of the Feral Heart")
    assert "weakness: Rots" in imported.unread
