def test_a_daemon_is_shot_from_afar_and_keeps_its_secrets(table, dice):
    gm, anna, group = table.gm, table.anna, table.group
    gm.says("/fight dh")
    anna.taps("Brann", group)
    gm.says("/npc daemon")
    dice.next("initiative:Brann", 10)
    dice.next("initiative:Lesser daemon 1", 1)
    gm.taps("Start")
    anna.says("/attack daemon 361m", group)
    assert "361 m is out of reach" in group.transcript()
    anna.taps("Lesser daemon 1", group)
    anna.taps("Normal range", group)
    anna.taps("Long range · 181–269 m", group)

    dice.next("attack", 4)
    dice.next("reaction", 99)
    dice.next("damage", 9)
    dice.next("warp_instability:Lesser daemon 1", 63)
    anna.says("/attack daemon 40 m", group)
    gm.says("/next", group)
    told = group.transcript()
    assert "short range 10" in told
    assert "Lesser daemon 1 flickers and fades." in told
    assert [secret for secret in ("Daemonic", "Natural Armour", "Instability", "Toughness") if secret in told] == []
