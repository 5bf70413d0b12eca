"""Groups of NPCs: forming one, and All attack."""

from dataclasses import replace

from core.fight import codec
from core.fight.groups import AllAttack, Group, crowds, still_to_act
from core.fight.value import MAX_MODIFIER
from core.refusal import require
from tgbot.handlers import arguments
from tgbot.handlers.cards import Place
from tgbot.handlers.fight_card import own_actor, publish
from tgbot.handlers.visit import Visit
from tgbot.services.denials import Denied
from tgbot.views import crowds as screens


def toggle_group(visit: Visit) -> None:
    """The button carries one member's id, and whether to group or to part."""
    fight = visit.game.fight
    found = [(name, members) for name, members in crowds(fight).items() if fight[visit.number()] in members]
    require(found, Denied.OLD_FIGHT_BUTTON)
    name, members = found[0]
    visit.game.rule(visit.person, Group(tuple(who.name for who in members), name if visit.number(1) else None))
    publish(visit)


def list_targets(visit: Visit) -> Place:
    actor = own_actor(visit)
    require(still_to_act(visit.game.rules, visit.game.fight), Denied.OLD_FIGHT_BUTTON)
    if len(screens.enemies(visit.audience, visit.game.fight, actor)) == 1:
        return spread(visit)
    return visit.show(screens.targets(visit.audience, visit.game.fight, actor), Place.VOLLEY, volley=None)


def _declare(visit: Visit, volley: AllAttack) -> Place:
    screen = screens.declaration(visit.audience, visit.game.fight, own_actor(visit), volley)
    return visit.show(screen, Place.VOLLEY, volley=codec.write_step(volley))


def _draft(visit: Visit) -> AllAttack:
    own_actor(visit)
    require(visit.card.draft["volley"], Denied.OLD_FIGHT_BUTTON)
    volley = codec.read_step(visit.game.rules, visit.card.draft["volley"])
    assert isinstance(volley, AllAttack)
    return volley


def choose_target(visit: Visit) -> Place:
    return _declare(visit, AllAttack(own_actor(visit).name, (visit.game.fight[visit.number()].name,)))


def spread(visit: Visit) -> Place:
    actor, game = own_actor(visit), visit.game
    enemies = screens.enemies(visit.audience, game.fight, actor)
    require(enemies, Denied.OLD_FIGHT_BUTTON)
    standing = [who for who in enemies if game.rules.standing(who)] or enemies
    return _declare(visit, AllAttack(actor.name, tuple(who.name for who in standing)))


def choose_weapon(visit: Visit) -> Place:
    return _declare(
        visit, replace(_draft(visit), weapon=visit.item(sorted(visit.game.rules.weapons(own_actor(visit)))))
    )


def modify(visit: Visit) -> Place:
    volley = _draft(visit)
    modifier = volley.modifier + visit.key((-1, 1)) * visit.game.rules.modifier_step
    return _declare(visit, replace(volley, modifier=arguments.amount(str(modifier), -MAX_MODIFIER, MAX_MODIFIER)))


def roll(visit: Visit) -> None:
    visit.game.act(visit.person, own_actor(visit), _draft(visit))
    publish(visit)
