"""The attack wizard, Again and /attack. The card's draft is the attack step, not yet rolled."""

import re
from dataclasses import replace

from core.fight import codec, declaring
from core.fight.contract import Attack
from core.fight.value import MAX_MODIFIER
from core.refusal import Refusal, Why, require
from tgbot.handlers import arguments
from tgbot.handlers.cards import Place
from tgbot.handlers.fight_card import own_actor, publish
from tgbot.handlers.visit import Visit
from tgbot.i18n.matching import Vocabulary, matches
from tgbot.services.denials import Denied
from tgbot.views import declaration

_MAX_NARRATION = 1000
_MODIFIER = re.compile(r"(?:^|\s)([+−-]) ?(\d+)(?=\s|$)")
_MOST_WORDS = 40


def _draft(visit: Visit) -> Attack:
    own_actor(visit)
    attack = codec.read_step(visit.game.rules, visit.card.draft["attack"])
    assert isinstance(attack, Attack)
    return attack


def _declare(visit: Visit, attack: Attack) -> Place:
    screen = declaration.declaration(visit.audience, visit.game.fight, attack)
    return visit.show(screen, Place.DECLARING, attack=codec.write_step(attack))


def _roll(visit: Visit, attack: Attack) -> None:
    visit.game.act(visit.person, own_actor(visit), attack, visit.below.strip()[:_MAX_NARRATION])
    publish(visit)


def list_targets(visit: Visit) -> Place:
    return visit.show(declaration.targets(visit.audience, visit.game.fight, own_actor(visit)), Place.MOVES)


def choose_target(visit: Visit) -> Place:
    game, actor = visit.game, own_actor(visit)
    return _declare(visit, declaring.declare(game.rules, game.fight, actor, game.fight[visit.number()].name))


def list_weapons(visit: Visit) -> Place:
    return visit.show(declaration.weapons(visit.audience, visit.game.fight, _draft(visit)), Place.ADJUSTING)


def choose_weapon(visit: Visit) -> Place:
    game, attack, actor = visit.game, _draft(visit), own_actor(visit)
    weapon = visit.item(sorted(game.rules.weapons(actor)))
    armed = declaring.declare(game.rules, game.fight, actor, attack.target, weapon)
    return _declare(visit, armed.set(modifier=attack.options.modifier))


def list_values(visit: Visit) -> Place:
    game, attack = visit.game, _draft(visit)
    option = visit.key(game.rules.options(game.fight, attack))
    return visit.show(declaration.option_values(visit.audience, game.fight, attack, option), Place.ADJUSTING)


def list_rare_options(visit: Visit) -> Place:
    return visit.show(declaration.rare_options(visit.audience, visit.game.fight, _draft(visit)), Place.ADJUSTING)


def _tick_list(visit: Visit, attack: Attack) -> Place:
    screen = declaration.further_targets(visit.audience, visit.game.fight, attack)
    return visit.show(screen, Place.ADJUSTING, attack=codec.write_step(attack))


def list_further_targets(visit: Visit) -> Place:
    return _tick_list(visit, _draft(visit))


def tick_target(visit: Visit) -> Place:
    attack, name = _draft(visit), visit.game.fight[visit.number()].name
    others = tuple(each for each in attack.also if each != name)
    return _tick_list(visit, replace(attack, also=(*others, name) if visit.number(1) else others))


def set_option(visit: Visit) -> Place:
    game, attack = visit.game, _draft(visit)
    options = game.rules.options(game.fight, attack)
    option = visit.key(options)
    return _declare(visit, attack.set(**{option: visit.item(options[option], at=1)}))


def modify(visit: Visit) -> Place:
    attack = _draft(visit)
    modifier = attack.options.modifier + visit.key((-1, 1)) * visit.game.rules.modifier_step
    return _declare(visit, attack.set(modifier=arguments.amount(str(modifier), -MAX_MODIFIER, MAX_MODIFIER)))


def back_to_declaration(visit: Visit) -> Place:
    return _declare(visit, _draft(visit))


def roll(visit: Visit) -> None:
    _roll(visit, _draft(visit))


def again(visit: Visit) -> None:
    attack = declaring.again(visit.game.rules, visit.game.fight, own_actor(visit))
    if attack is None:
        raise Refusal(Denied.OLD_FIGHT_BUTTON)
    _roll(visit, attack)


def _end_of_name(words: list[str], known: Vocabulary[str]) -> int:
    """The target is the longest beginning that names anyone; the rest is the weapon."""
    return next((at for at in range(len(words), 0, -1) if matches(" ".join(words[:at]), known)), 0)


def command(visit: Visit) -> None:
    """/attack TARGET [WEAPON] [+N]"""
    game, actor, _ = visit.game, own_actor(visit), visit.audience.words
    rules, fight = game.rules, game.fight
    modifier = 0
    for sign, digits in _MODIFIER.findall(visit.args):
        modifier += arguments.amount(digits, 0, MAX_MODIFIER) * (1 if sign == "+" else -1)
    words = _MODIFIER.sub("", visit.args).split()[:_MOST_WORDS]
    everyone = arguments.combatant_names(rules, (who for who in fight.combatants if who is not actor))
    cut = _end_of_name(words, everyone)
    require(cut or not _end_of_name(words, arguments.combatant_names(rules, [actor])), Why.SELF_TARGET)
    cut = cut or len(words)
    named, weapon_named = " ".join(words[:cut]), " ".join(words[cut:])
    legal = [who.name for who in declaring.targets(rules, fight, actor)]
    # "thug" is clear enough once only one thug can be attacked.
    fitting = matches(named, everyone)
    narrowed = {name: everyone[name] for name in fitting if name in legal}
    target = arguments.pick(named, narrowed or everyone, str, offered=legal)
    weapon = arguments.pick_key(_, weapon_named, sorted(rules.weapons(actor))) if weapon_named else None
    attack = declaring.declare(rules, fight, actor, target, weapon)
    _roll(visit, attack.set(modifier=arguments.amount(str(modifier), -MAX_MODIFIER, MAX_MODIFIER)))
