"""A psyker, played through the chat."""


def test_a_psyker_overbleeds_a_bolt_at_a_daemon_and_rolls_a_nine(table, dice):
    gm, anna, group = table.gm, table.anna, table.group
    gm.says("/fight dh", group)
    anna.taps("Orsa", group)
    gm.says("/npc lesser daemon")
    dice.next("initiative:Orsa", 10)
    dice.always(initiative=1)
    gm.taps("Start")
    dice.next("power", 9, 5, 2)
    dice.next("attack", 12, 99)
    dice.next("phenomena", 80)
    dice.next("perils", 16)
    anna.says("/use fire bolt daemon 3 dice")
    for told in "threshold 11 → it works", "bolts +1", "Phenomena 80", "Perils of the Warp 16":
        assert told in group.transcript()


def test_a_typed_psyker_sustains_a_power_between_fights(cell, dice):
    anna, group = cell.anna, cell.group
    anna.says("psy rating 2, chameleon, power well", anna.private)
    anna.taps("Psychic powers", anna.private)
    anna.taps("Your own", anna.private)
    anna.says("Soul Lash, threshold 12, half, 30 m, 1d10+WB energy", anna.private)
    assert "Chameleon, Soul Lash" in anna.private.transcript()
    dice.always(power=5)
    anna.says("/use chameleon", group)
    anna.taps("Roll", group)
    anna.says("/roll concealment", group)
    assert "+ Chameleon 30" in group.transcript()


def test_a_pasted_stat_block_keeps_its_powers(cell):
    cell.anna.says(
        "Witch\nWS 30 BS 31 S 28 T 32 Ag 33 Int 34 Per 36 WP 46 Fel 24\nWounds: 12\n"
        "Talents: Psy Rating 3, Power Well\nPsychic Powers: Fire Bolt, Spasm, Call Vermin",
        cell.anna.private,
    )
    told = cell.anna.private.transcript()
    assert "Psy Rating 3\nPsychic powers: Fire Bolt, Spasm\n" in told
