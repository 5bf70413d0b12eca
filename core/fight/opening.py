"""What Start does in a lobby."""

from core.fight.contract import AnyRuleset, Step
from core.fight.state import AnyFight
from core.fight.turns import in_play


def opening(rules: AnyRuleset, fight: AnyFight) -> Step:
    """The game's ambush or surprise, if a side is unaware and there is someone to catch it. Otherwise initiative."""
    able = [who for who in fight.combatants if in_play(rules, who)]
    by = tuple(who.name for who in able if who.side != fight.unaware)
    caught = tuple(who.name for who in able if who.side == fight.unaware)
    return rules.catch_unawares(by, caught) if fight.in_lobby and by and caught else rules.start()
