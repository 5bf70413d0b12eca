"""The turn card: the order, whose move it is, and what they can tap."""

from collections.abc import Sequence
from itertools import islice

from markupsafe import Markup

from core.fight import declaring
from core.fight.contract import AnyRuleset, Choice
from core.fight.engine import legal_choices
from core.fight.groups import still_to_act
from core.fight.state import AnyCombatant, AnyFight
from core.fight.turns import sides_left
from tgbot.games.audience import Audience
from tgbot.games.sums import percent
from tgbot.i18n.language import Words
from tgbot.i18n.markup import BLANK, Line, bold, dotted, fits, italic, join, mention, plain, spaced
from tgbot.kit.screens import Button, Rows, Screen, Verb, button, grid, toggle
from tgbot.views import menus
from tgbot.views.combatants import line, order, units

TARGETS_OFFERED = 6


def _heading(audience: Audience, fight: AnyFight, player_id: int | None) -> Markup:
    _ = audience.words
    who = fight.waited_for
    round_ = dotted(bold(_("Round {n}", n=fight.round)), audience.view.progress(_, fight))
    if who is None:
        return dotted(round_, _("nobody can act"))
    called = plain(_("GM")) if fight.question and fight.question.for_the_gm else who.name
    name = mention(called, player_id) if player_id else called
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
    if rows and len(crowd := still_to_act(audience.rules, fight)) > 1:
        rows.insert(0, [button(_("👥 All attack ({n})", n=len(crowd)), Verb.ALL_ATTACK, style="primary")])
    if again := declaring.again(audience.rules, fight, actor):
        label = _("↻ Again: {weapon} → {target}", weapon=_.name(again.weapon), target=again.target)
        short = _("↻ Again: {target}", target=again.target)
        rows.append([button(label if len(label) <= 34 else short, Verb.AGAIN, style="primary")])
    return [*rows, [button(_("More…"), Verb.MORE), button(_("End turn"), Verb.END_TURN)]]


def choice_button(_: Words, choice: Choice, verb: Verb, at: int, *, with_chance: bool = False) -> Button:
    label = join(": ", [_.menu(choice.key), choice.about.name if choice.about else None])
    if choice.ticked is not None:
        return button(toggle(label, choice.ticked), verb, at)
    return button(spaced(label, percent(choice.chance) if with_chance and choice.chance else None), verb, at)


def interjections(rules: AnyRuleset, fight: AnyFight) -> list[Choice]:
    return legal_choices(rules, fight, rules.interjections(fight))


def _gm_rows(_: Words, fight: AnyFight) -> Rows:
    moving_on = [button(_("⏭ Next turn"), Verb.NEXT_TURN)]
    if fight.round:
        moving_on.append(button(_("⏩ Next round"), Verb.NEXT_ROUND))
    always = [button(_("↩️ Undo"), Verb.UNDO), button(_("⚙️ GM"), Verb.GM)]
    return [moving_on, always] if fight.actor and not fight.question else [always]


def turn_card(audience: Audience, fight: AnyFight, player_id: int | None) -> Screen:
    """`player_id` is the person who is waited for. Mentioning them makes their phone ring."""
    _, actor = audience.words, fight.actor
    lines = [_heading(audience, fight, player_id), *order(audience, fight)]
    in_full = bool(fight.waited_for and audience.sees(fight.waited_for))
    lines += audience.view.turn(_, fight, in_full=in_full)
    rows = grid(
        choice_button(_, each, Verb.INTERJECT, at) for at, each in enumerate(interjections(audience.rules, fight))
    )
    if fight.question:
        answers = enumerate(audience.rules.choices(fight))
        rows += grid(choice_button(_, each, Verb.ANSWER, at, with_chance=in_full) for at, each in answers)
    elif actor:
        rows += _actions(audience, fight, actor)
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
    lines: list[Line] = [dotted(bold(_("🏁 The fight is over")), rounds, audience.view.progress(_, fight))]
    for members in units(fight):
        attacks, landed = sum(who.attacks for who in members), sum(who.hits for who in members)
        hits = _("hits {hits} of {attacks}", hits=landed, attacks=attacks) if attacks else None
        lines.append(dotted(line(audience, members), hits))
    lines += [BLANK, _("Wounds and spent points stay on the sheets.")]
    return Screen(lines, [[*undo, button(_("📜 Log"), Verb.LOG)]])


def for_the_gm(_: Words, screen: Screen) -> Screen:
    return Screen([italic(_("🔒 Your own screen: the table does not see it.")), *screen.lines], screen.rows)


def under(told: Sequence[Line], screen: Screen) -> Screen:
    """The screen, below as much of the end of a story as there is room for."""
    kept = 0
    while kept < len(told) and fits(["…", *told[-kept - 1 :], BLANK, *screen.lines]):
        kept += 1
    shown = ["…"] * (kept < len(told)) + list(told[len(told) - kept :])
    return Screen([*shown, BLANK, *screen.lines], screen.rows)
