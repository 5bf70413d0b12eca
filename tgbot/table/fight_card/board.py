"""What a fight's card says at rest: the lobby, the order of turns, or the recap."""

from collections import defaultdict
from dataclasses import replace

from markupsafe import Markup

from core.auto.autoplay import fighting_sides
from core.auto.chain import is_due, too_far
from core.auto.orders import Orders
from core.fight.contract import AnyRuleset
from core.fight.state import PARTY, AnyFight
from core.fight.turns import in_play, sides_left
from tgbot.games.audience import Audience
from tgbot.i18n.markup import BLANK, Line, bold, dotted, join, mention, plain
from tgbot.table.fight_card.combatants import grapples, lasting_state, line, names, order, state, units
from tgbot.table.fight_card.ground import ground
from tgbot.table.fight_card.plan_lines import repeat

_A_FULL_LOBBY = 6


def sides(fight: AnyFight) -> list[str]:
    return sorted({who.side for who in fight.combatants}, key=lambda side: (side != PARTY, side))


def by_side(audience: Audience, fight: AnyFight) -> list[Line]:
    return [
        join(": ", [bold(audience.words.title(side)), names([who for who in fight.combatants if who.side == side])])
        for side in sides(fight)
    ]


def fallen(audience: Audience, fight: AnyFight) -> list[Line]:
    """Who is in no state to fight, players' characters first."""
    down = defaultdict(list)
    for who in sorted(fight.combatants, key=lambda each: each.npc):
        if not in_play(audience.rules, who):
            down[state(audience, who)].append(replace(who, group=None))
    return [join(" — ", [names(alike), how]) for how, alike in down.items()]


def roster(audience: Audience, fight: AnyFight) -> list[Line]:
    _ = audience.words
    return [*by_side(audience, fight), *fallen(audience, fight)] or [_("Nobody is in yet.")]


def _marks(audience: Audience, fight: AnyFight, orders: Orders) -> list[Line]:
    """The lines that say who has a plan, but not what it is, and who is on Auto."""
    _, able = audience.words, [who for who in fight.combatants if in_play(audience.rules, who)]
    all_npcs = orders.all_npcs and all(orders.on_auto(who) for who in able if who.npc)
    by_name = [who for who in able if orders.on_auto(who) and not (all_npcs and who.npc)]
    on_auto = join(", ", [_("all NPCs") if all_npcs else None, names(by_name)])
    planning = names([who for who in able if orders.plan_of(who)])
    marks = [planning and _("📝 Plan ready: {names}", names=planning), on_auto and _("🤖 Auto: {names}", names=on_auto)]
    return [mark for mark in marks if mark]


def lobby(audience: Audience, fight: AnyFight, gm: str, orders: Orders, *, ready_made: bool) -> list[Line]:
    _ = audience.words
    if ready_made:
        hint = _("Tap Join or a ready-made character. Then the GM adds NPCs and starts.")
    else:
        hint = _("Tap Join, even if you have no character yet. Then the GM adds NPCs and starts.")
    return [
        dotted(bold(_("⚔️ A fight is coming")), _.menu("game")),
        _("GM: {name}", name=gm),
        BLANK,
        *roster(audience, fight),
        *ground(audience, fight),
        *_marks(audience, fight, orders),
        *([BLANK, hint] if len(fight.combatants) < _A_FULL_LOBBY and not fight.has_distances else []),
    ]


def _heading(audience: Audience, fight: AnyFight, player_id: int | None) -> Markup:
    _ = audience.words
    who = fight.waited_for
    round_ = dotted(bold(_("Round {n}", n=fight.round)), audience.game.progress(_, fight))
    if who is None:
        return dotted(round_, _("nobody can act"))
    called = plain(_("GM")) if fight.question and fight.question.for_the_gm else who.name
    name = mention(called, player_id) if player_id else called
    if fight.question:
        return dotted(round_, _("{name} decides", name=name))
    if fight.round == 0:
        return dotted(bold(_("Ambush")), _("free attack: {name}", name=name))
    return dotted(round_, _("{name}'s turn", name=name))


def is_decided(rules: AnyRuleset, fight: AnyFight) -> bool:
    return len(sides_left(rules, fight)) < 2 and not fight.awaited


def turn(audience: Audience, fight: AnyFight, player_id: int | None, orders: Orders) -> list[Line]:
    """`player_id` is the person who is waited for. Mentioning them makes their phone ring."""
    _, in_full = audience.words, bool(fight.waited_for and audience.sees(fight.waited_for))
    lines = [_heading(audience, fight, player_id), *order(audience, fight), *grapples(audience, fight)]
    lines += ground(audience, fight)
    lines += _marks(audience, fight, orders)
    lines += audience.game.turn(_, fight, in_full=in_full)
    if (last := repeat(audience, fight)) and last.line:
        lines += [BLANK, last.line]
    if is_decided(audience.rules, fight):
        ending = _("Only one side can still act.") if fight.actor else _("The GM may heal someone or end the fight.")
        lines += [BLANK, ending]
    elif asked := too_far(audience.rules, fight, orders):
        said = _(
            "📏 {by} is about to strike from {n} m, at {target}. The GM may begin distances, or go on.",
            by=fight[asked.by].name,
            target=fight[asked.target].name,
            n=asked.metres,
        )
        lines += [BLANK, said]
    elif is_due(audience.rules, fight, orders):
        lines += [BLANK, _("⏸ Plans and Auto are paused until someone taps “Go on”.")]
    elif (orders.plans or orders.all_npcs or orders.named) and len(fighting_sides(audience.rules, fight)) < 2:
        lines += [BLANK, _("Only one side can still fight, so plans and Auto have stopped.")]
    return lines


def recap(audience: Audience, fight: AnyFight) -> list[Line]:
    _ = audience.words
    if not fight.opened:
        return [_("The fight is called off. /fight opens a new one.")]
    length = dotted(_.plural("{n} round", "{n} rounds", fight.rounds_played), audience.game.progress(_, fight))
    lines: list[Line] = [dotted(bold(_("🏁 The fight is over")), length if fight.rounds_played else None)]
    for members in units(fight):
        attacks, landed = sum(who.attacks for who in members), sum(who.hits for who in members)
        hits = _("hits {hits} of {attacks}", hits=landed, attacks=attacks) if attacks else None
        lines.append(dotted(line(audience, members, describe=lasting_state), hits))
    return [*lines, BLANK, _("Wounds and spent points stay on the sheets.")]
