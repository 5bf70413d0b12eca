"""The turn card: the order, whose move it is, and what they can tap."""

from collections.abc import Sequence
from itertools import islice

from markupsafe import Markup

from core.fight import declaring
from core.fight.state import AnyCombatant, AnyFight
from core.fight.turns import sides_left
from tgbot.views import menus
from tgbot.views.audience import Audience
from tgbot.views.combatants import NAME_SHOWN, order, state
from tgbot.views.markup import BLANK, Line, bold, clip, dotted, fits, join, mention, spaced
from tgbot.views.screens import Button, Rows, Screen, Verb, button, grid
from tgbot.views.sums import percent
from tgbot.words.language import Words

TARGETS_OFFERED = 6


def _heading(audience: Audience, fight: AnyFight, player_id: int | None) -> Markup:
    _ = audience.words
    who = fight[fight.question.who] if fight.question else fight.actor
    round_ = dotted(bold(_("Round {n}", n=fight.round)), audience.view.progress(_, fight))
    if who is None:
        return dotted(round_, _("nobody can act"))
    name = mention(who.name, player_id) if player_id else who.name
    if fight.question:
        return dotted(round_, _("{name} decides", name=name))
    if fight.round == 0:
        return dotted(bold(_("Ambush")), _("free attack: {name}", name=name))
    return dotted(round_, _("{name}'s turn", name=name))


def target_button(who: AnyCombatant) -> Button:
    return button(f"⚔️ {who.name}", Verb.TARGET, who.id)


def _enemies(audience: Audience, fight: AnyFight, actor: AnyCombatant) -> list[AnyCombatant]:
    enemies = (who for who in declaring.targets(audience.rules, fight, actor) if who.side != actor.side)
    offered = list(islice(enemies, TARGETS_OFFERED))
    last = actor.last_attack.target if actor.last_attack else None
    if all(who.id != last for who in offered):
        offered[TARGETS_OFFERED - 1 :] = [who for who in enemies if who.id == last] or offered[TARGETS_OFFERED - 1 :]
    return offered


def _actions(audience: Audience, fight: AnyFight, actor: AnyCombatant) -> Rows:
    _ = audience.words
    rows = grid(map(target_button, _enemies(audience, fight, actor)), most=3)
    if not rows:
        rows = grid(menus.move_buttons(audience, fight, actor)[:4], most=2)
    if again := declaring.again(audience.rules, fight, actor):
        label = _("↻ Again: {weapon} → {target}", weapon=_.name(again.weapon), target=again.target)
        short = _("↻ Again: {target}", target=again.target)
        rows.append([button(label if len(label) <= 34 else short, Verb.AGAIN, style="primary")])
    return [*rows, [button(_("More…"), Verb.MORE), button(_("End turn"), Verb.END_TURN)]]


def _answers(audience: Audience, fight: AnyFight) -> Rows:
    assert fight.question
    with_chances = audience.sees(fight[fight.question.who])
    return grid(
        button(
            spaced(audience.words.menu(each.key), percent(each.chance) if with_chances and each.chance else None),
            Verb.ANSWER,
            at,
        )
        for at, each in enumerate(audience.rules.choices(fight))
    )


def _gm_rows(_: Words, fight: AnyFight) -> Rows:
    moving_on = [button(_("⏭ Next turn"), Verb.NEXT_TURN)]
    if fight.round:
        moving_on.append(button(_("⏩ Next round"), Verb.NEXT_ROUND))
    always = [button(_("↩️ Undo"), Verb.UNDO), button(_("⚙️ GM"), Verb.GM)]
    return [moving_on, always] if fight.actor and not fight.question else [always]


def turn_card(audience: Audience, fight: AnyFight, player_id: int | None) -> Screen:
    """`player_id` is the person who is waited for. Mentioning them makes their phone ring."""
    _, actor = audience.words, fight.actor
    waited_for = fight[fight.question.who] if fight.question else actor
    lines = [_heading(audience, fight, player_id), *order(audience, fight)]
    if waited_for:
        lines += audience.view.turn(_, fight, in_full=audience.sees(waited_for))
    rows = _answers(audience, fight) if fight.question else _actions(audience, fight, actor) if actor else []
    if len(sides_left(audience.rules, fight)) < 2 and not fight.awaited:
        lines += [BLANK, _("Only one side can still act.") if actor else _("The GM may heal someone or end the fight.")]
        rows.append([button(_("🏁 End fight"), Verb.END, style="danger")])
    return Screen(lines, rows + _gm_rows(_, fight))


def recap(audience: Audience, fight: AnyFight) -> Screen:
    _ = audience.words
    undo = [button(_("↩️ Undo"), Verb.UNDO)]
    if not fight.opened:
        return Screen([_("The fight is called off. /fight opens a new one.")], [undo])
    rounds = _.plural("{n} round", "{n} rounds", fight.round)
    lines: list[Line] = [dotted(bold(_("🏁 The fight is over")), rounds)]
    for who in fight.combatants:
        hits = _("hits {hits} of {attacks}", hits=who.hits, attacks=who.attacks) if who.attacks else None
        lines.append(join(" — ", [clip(who.name, NAME_SHOWN), dotted(state(audience, who), hits)]))
    lines += [BLANK, _("Wounds and spent points stay on the sheets.")]
    return Screen(lines, [undo])


def under(told: Sequence[Line], screen: Screen) -> Screen:
    """The screen, below as much of the end of a story as there is room for."""
    kept = 0
    while kept < len(told) and fits(["…", *told[-kept - 1 :], BLANK, *screen.lines]):
        kept += 1
    shown = ["…"] * (kept < len(told)) + list(told[len(told) - kept :])
    return Screen([*shown, BLANK, *screen.lines], screen.rows)
