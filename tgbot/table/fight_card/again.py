"""The label of the Again button, and a line for the card if the label has no room for the options."""

from dataclasses import dataclass

from core.fight import declaring
from core.fight.contract import Attack
from core.fight.state import AnyFight, Setting
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import Line, dotted
from tgbot.kit.screens import fits_a_button, toggle


@dataclass(frozen=True)
class Repeat:
    attack: Attack
    label: Line
    # The whole of it, when the label had to leave the options out.
    line: Line | None = None


def _option(_: Words, option: str, value: Setting) -> str:
    if value is False:
        return toggle(_.menu(option), value)
    return _.menu(option if value is True else str(value))


def chosen_options(audience: Audience, fight: AnyFight, attack: Attack) -> list[str]:
    _, modifier = audience.words, attack.options.modifier
    named = [_option(_, *each) for each in declaring.chosen(audience.rules, fight, attack).items()]
    if modifier:
        # The GM may have set an NPC's on the private screen.
        named.append(signed(modifier) if audience.sees(fight.named(attack.by)) else _.name("modifier"))
    return named


def repeat(audience: Audience, fight: AnyFight) -> Repeat | None:
    attack = declaring.again(audience.rules, fight, fight.actor) if fight.actor and not fight.question else None
    if attack is None:
        return None
    _, options = audience.words, chosen_options(audience, fight, attack)
    whole = dotted(_("↻ Again: {weapon} → {target}", weapon=_.name(attack.weapon), target=attack.target), *options)
    short = _("↻ Again: {target}", target=attack.target)
    for label in whole, dotted(short, *options):
        if fits_a_button(label):
            return Repeat(attack, label)
    return Repeat(attack, short, whole if options else None)
