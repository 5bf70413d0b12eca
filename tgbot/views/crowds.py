"""A group's attack: whom, and with what."""

from core.fight import declaring
from core.fight.groups import AllAttack, still_to_act
from core.fight.state import AnyCombatant, AnyFight
from tgbot.cards import story
from tgbot.games.audience import Audience
from tgbot.i18n.language import signed
from tgbot.i18n.markup import BLANK, Line, bold, dotted
from tgbot.kit.screens import Screen, Verb, back, button, grid, ticked


def enemies(audience: Audience, fight: AnyFight, actor: AnyCombatant) -> list[AnyCombatant]:
    return [who for who in declaring.targets(audience.rules, fight, actor) if who.side != actor.side]


def _heading(audience: Audience, fight: AnyFight, actor: AnyCombatant) -> Line:
    return bold(f"⚔️ {actor.group} ×{len(still_to_act(audience.rules, fight))}")


def targets(audience: Audience, fight: AnyFight, actor: AnyCombatant) -> Screen:
    _ = audience.words
    buttons = [button(who.name, Verb.TARGET, who.id) for who in enemies(audience, fight, actor)]
    spread = button(_("Spread"), Verb.SPREAD, style="primary")
    lines = [
        _heading(audience, fight, actor),
        _("Choose one target for all, or spread the attacks over everyone standing."),
    ]
    return Screen(lines, [*grid(buttons, most=3), [back(_), spread]])


def declaration(audience: Audience, fight: AnyFight, actor: AnyCombatant, volley: AllAttack) -> Screen:
    _, rules = audience.words, audience.rules
    first = volley.attack_by(rules, fight, actor, 0) or declaring.declare(rules, fight, actor, volley.targets[0])
    carried = sorted(rules.weapons(actor))
    usable = sorted(each.weapon for each in declaring.weapons(rules, fight, first))
    weapons = (button(ticked(_.title(each), each == first.weapon), Verb.WEAPON, carried.index(each)) for each in usable)
    return Screen(
        [
            dotted(_heading(audience, fight, actor), ", ".join(volley.targets)),
            BLANK,
            _("The first of the attacks:"),
            *(line for line in story.tell(audience, first.with_odds(fight)) if line),
        ],
        [
            *grid(weapons, most=2),
            [button(signed(sign * rules.modifier_step), Verb.MODIFIER, sign) for sign in (-1, 1)],
            [back(_), button(_("🎲 Roll"), Verb.ROLL, style="success")],
        ],
    )
