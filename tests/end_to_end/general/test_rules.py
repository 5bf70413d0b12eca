import pytest

ENTRIES = {
    "coterie": {
        "xp": ("Experience", "Attribute 4 · Ability 2", "the clan's 5 · another 7 · a Caitiff's 6"),
        "опыт": ("Experience", "A new Ability costs 3"),
        "specialty": ("Specialty", "4 dots"),
        "freebies": ("Freebies", "15 for a vampire, 21 for a ghoul", "Discipline 7 · Humanity 2"),
        "Humanity": ("Humanity", "degeneration"),
        "clan": ("Clans", "Brujah", "Ventrue"),
        "тремер": ("Tremere", "Auspex, Dominate, Thaumaturgy", "Weakness"),
    },
    "cell": {"xp": ("Experience", "advances of +5"), "специализация": ("Specialty", "Common Lore")},
}


@pytest.mark.parametrize("scene", ENTRIES)
def test_rules_for_making_and_improving_a_character_come_from_the_tables_game(request, stage, scene):
    table = request.getfixturevalue(scene)
    for person, chat in (table.anna, table.group), (table.anna, table.anna.private), (table.gm, table.gm.private):
        for word, (title, *figures) in ENTRIES[scene].items():
            person.says(f"/rules {word}", chat)
            assert chat.last.text.splitlines()[0] == title
            assert [each for each in figures if each not in chat.last.text] == []
