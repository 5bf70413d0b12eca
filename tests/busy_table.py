"""A fight that can go on for as long as people keep tapping."""

ARMOURED = {
    "vampire": "stamina 5, fortitude 5, dexterity 3, firearms 3, pistol",
    "dark_heresy": "wounds 200, toughness 90, agility 40, dodge, power armour, sword",
}
NPCS = {"vampire": "elder 3", "dark_heresy": "cultist 12"}


def open_fight(game, gm, players, group):
    for player in players:
        player.says(f"/new {game} {player.name}", player.private)
        player.says(ARMOURED[game])
    gm.says(f"/fight {game}", group)
    for player in players:
        player.taps("Join", group)
    gm.says(f"/npc {NPCS[game]}")
    gm.says("/begin")


def next_button(card, random):
    """Mostly attacks, by Again or by a target and Roll, and the first answer to any question."""
    again, targets = card.button("↻"), [label for label in card.buttons if label.startswith("⚔")]
    if again and random.random() < 0.5:
        return again
    return card.button("Roll") or card.button(random.choice(targets) if targets else _other(card))


def _other(card):
    return "Next turn" if card.button("Next turn") else card.buttons[0]
