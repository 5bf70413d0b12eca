"""A table between fights: its settings, and letting time pass."""

from collections.abc import Mapping, Sequence

from core.fight.state import AnyCombatant, Setting
from core.rulesets import RULESETS
from tgbot.games import reference
from tgbot.games.audience import Audience
from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import Words
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic, join
from tgbot.kit.screens import Screen, Verb, back, button, grid, ticked, toggle


def settings(_: Words, *, open_npcs: bool) -> Screen:
    """`_` is about the table's game."""
    return Screen(
        [bold(_("⚙️ This table")), _("With open NPCs, everyone sees their traits, wounds and soak.")],
        [
            *grid(button(ticked(_.about(game).menu("game"), game == _.game), Verb.GAME, game) for game in RULESETS),
            [button(ticked(name, code == _.language), Verb.LANGUAGE, code) for code, name in LANGUAGES.items()],
            [button(toggle(_("Open NPCs"), open_npcs), Verb.TICK, int(not open_npcs))],
            [button(_("House rules ›"), Verb.MORE)] if RULESETS[_.game].house_rules else [],
            [button(_("Done"), Verb.CONFIRM)],
        ],
    )


def house_rules(_: Words, chosen: Mapping[str, Setting]) -> Screen:
    lines: list[Line] = [italic(_("A fight that has started keeps the house rules that it began with."))]
    switches = []
    for rule, values in RULESETS[_.game].house_rules.items():
        value = chosen.get(rule, values[0])
        # A rule of words rather than yes or no is "on" when it is not the default.
        label = toggle(reference.title(_, rule), value if isinstance(value, bool) else value != values[0])
        switches.append([button(label, Verb.HOUSE_RULE, rule, (values.index(value) + 1) % len(values))])
        lines.append(join(": ", [bold(reference.title(_, rule)), reference.summary(_, rule)]))
    return Screen(lines, [*switches, [back(_), button(_("Done"), Verb.CONFIRM)]])


def rested(audience: Audience, span: str, changes: Sequence[tuple[AnyCombatant, AnyCombatant]]) -> list[Line]:
    _ = audience.words
    lines: list[Line] = [dotted(bold(_("🌙 Time passes")), _.menu(span))]
    for before, after in changes:
        was, will_be = (audience.view.state(_, who, in_full=True) for who in (before, after))
        lines.append(join(": ", [bold(before.name), will_be if was == will_be else join(" → ", [was, will_be])]))
    return lines


def rest(audience: Audience, span: str, changes: Sequence[tuple[AnyCombatant, AnyCombatant]]) -> Screen:
    _ = audience.words
    spans = (button(ticked(_.menu(each), each == span), Verb.SET, each) for each in audience.rules.downtime.spans)
    return Screen(
        [*rested(audience, span, changes), BLANK, _("Nothing changes until the GM confirms.")],
        [
            *grid(spans, most=3),
            [button(_("Cancel"), Verb.BACK), button(_("Confirm"), Verb.CONFIRM, span, style="success")],
        ],
    )
