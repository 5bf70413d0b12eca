"""The lobby: who is in, and how the fight opens."""

from collections.abc import Collection, Sequence

from core.fight.engine import legal_choices
from core.fight.state import AnyFight
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.i18n.markup import BLANK, Line, bold, dotted, join
from tgbot.kit.screens import Button, Screen, Verb, back, button, grid, toggle
from tgbot.views.combatants import group_buttons, names


def sides(fight: AnyFight) -> list[str]:
    return sorted({who.side for who in fight.combatants}, key=lambda side: (side != "party", side))


def _roster(_: Words, fight: AnyFight) -> list[Line]:
    return [
        join(": ", [bold(_.title(side)), names([who for who in fight.combatants if who.side == side])])
        for side in sides(fight)
    ] or [_("Nobody is in yet.")]


def _start(_: Words) -> Button:
    return button(_("▶️ Start"), Verb.START, style="success")


def lobby(audience: Audience, fight: AnyFight, gm: str) -> Screen:
    _, rules = audience.words, audience.rules
    own = [button(_("✋ Join"), Verb.JOIN, style="primary")]
    if any(not who.npc for who in fight.combatants):
        own += [button(_("Switch"), Verb.SWITCH), button(_("Leave"), Verb.LEAVE)]
    suggested = [
        [button(toggle(_.menu(rule), fight.house_rules[rule]), Verb.HOUSE_RULE, rule, int(not fight.house_rules[rule]))]
        for rule in rules.suggested_rules(fight)
    ]
    # One button a kind, which acts for whoever taps it.
    preparations = {
        choice.key: [button(_.menu(choice.key), Verb.PREPARE, choice.key)]
        for who in fight.combatants
        if not who.npc
        for choice in legal_choices(rules, fight, rules.preparations(who))
    }
    return Screen(
        [
            dotted(bold(_("⚔️ A fight is coming")), _.menu("game")),
            _("GM: {name}", name=gm),
            BLANK,
            *_roster(_, fight),
            BLANK,
            _("Tap Join or a ready-made character. Then the GM adds NPCs and starts."),
        ],
        [
            *grid(own),
            *grid((button(_.menu(key), Verb.READY_MADE, key) for key in rules.form.ready_made), most=2),
            *group_buttons(_, fight),
            *suggested,
            *preparations.values(),
            [button(_("👤 Add NPC"), Verb.NPCS), button(_.menu("catch_unawares"), Verb.CATCH)],
            [button(_("⚙️ GM"), Verb.GM), _start(_)],
        ],
    )


def npcs(
    audience: Audience, fight: AnyFight, own: Sequence[tuple[int, str]], absent: Sequence[tuple[int, str]]
) -> Screen:
    """`own` are the ids and names of the GM's templates, and `absent` those of players who could come late."""
    _ = audience.words
    buttons = [button(_.title(key), Verb.NPC, key) for key in audience.rules.form.templates]
    buttons += [button(name, Verb.NPC, id_) for id_, name in own[:40]]
    buttons += [button(f"✋ {name}", Verb.CALL, id_) for id_, name in absent[:20]]
    return Screen(
        [*_roster(_, fight), BLANK, _("Each tap adds one NPC. For many at once: /npc NAME COUNT")],
        [*grid(buttons, most=3), *group_buttons(_, fight), [back(_), _start(_)] if fight.in_lobby else [back(_)]],
    )


def which_side(audience: Audience, fight: AnyFight) -> Screen:
    _ = audience.words
    buttons = (button(_.title(side), Verb.SIDE, at) for at, side in enumerate(sides(fight)))
    return Screen([*_roster(_, fight), BLANK, bold(_("Which side is caught unawares?"))], [*grid(buttons), [back(_)]])


def who_is_caught(audience: Audience, fight: AnyFight, side: str, spared: Collection[int]) -> Screen:
    _ = audience.words
    buttons = (
        button(toggle(who.name, who.id not in spared), Verb.TICK, who.id, int(who.id in spared))
        for who in fight.combatants
        if who.side == side
    )
    return Screen(
        [bold(_.menu("catch_unawares")), _("Those ticked are caught unawares. Tap a name to change that.")],
        [*grid(buttons, most=2), [back(_), button(_("▶️ Start"), Verb.CONFIRM, style="success")]],
    )
