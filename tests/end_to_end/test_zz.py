def test_a(cell, dice):
    g=cell.gm
    g.says("/set Ione insanity 8, corruption 28, medicae, medikit, strength damage 5", cell.group)
    g.says("/ask Ione warp fear 2")
    try:
        dice.next("check", 88); cell.anna.taps("🎲 Roll"); print(cell.group.card); dice.next("check", 5); cell.anna.taps("Fate")
        dice.next("check", 98); g.says("/roll Kade: травма"); g.says("/roll Kade: мутация"); g.says("/roll Kade: страх 9")
        g.says("/damage Kade 4"); g.says("/aid"); dice.next("test",5); g.taps("Extended"); g.says("/party")
        g.taps("Fight"); g.taps("Whole party"); g.says("/npc mutant"); g.says("/set mutant fear 3"); g.says("/fight"); g.taps("Start"); print(cell.group.card)
        dice.next("fear:Ione",70); dice.next("fear:Kade",70); g.taps("Fear test")
    finally: print(cell.group.transcript())
