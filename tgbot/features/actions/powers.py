"""The ways to a power: Powers on a card, and /use, where whatever is missing gets buttons."""

from collections.abc import Iterator

from core.refusal import Why, require
from tgbot.i18n.language import phrase
from tgbot.kit import Feature, InlineButton, Request, Topic, View, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.kit.screens import button
from tgbot.parsing.names import Unclear
from tgbot.services.party import Member, Party
from tgbot.table import lookup, party_card, sheet_card
from tgbot.table.action_wizard import typed_power
from tgbot.table.action_wizard.draft import OpenPowers, PowerDraft
from tgbot.table.action_wizard.early import plan_instead
from tgbot.table.action_wizard.using import POWERS, NoUse, Using, has_powers, power_draft
from tgbot.table.action_wizard.wizard import IN_A_FIGHT, ON_ITS_OWN
from tgbot.table.fight_card.states import MOVES, Row
from tgbot.table.sheet_card import character_in_view

feature = Feature(topic=Topic.ROLLS)

MOVES.offers(POWERS, OpenPowers(), Row.ACTIONS, order=-1, when=has_powers)
MOVES.on(OpenPowers)(lambda request, draft, tapped: IN_A_FIGHT.powers(power_draft(request)))


@sheet_card.SUMMARY.shows(sheet_card.Row.PARTS, order=8)
def _sheet_button(view: View, at: sheet_card.Open) -> Iterator[InlineButton]:
    _, sheet = sheet_card.opened(view, at)
    if not sheet.fighting and sheet.rules.powers.held(sheet.sheet):
        yield button(_.say(POWERS), OpenPowers())


@sheet_card.SUMMARY.on(OpenPowers)
def open_from_the_sheet(request: Request, at: sheet_card.Open, tapped: OpenPowers) -> None:
    party, user = lookup.of_character(request, sheet_card.opened(request, at)[1].character, asking=False)
    request.will_name(party.table)
    navigation.show(request, ON_ITS_OWN.powers(PowerDraft(party.rules.id, user.someone)), owner=request.person.id)


def _for_the_gm(request: Request, party: Party) -> Member:
    """Whose turn it is, or else whom they choose."""
    _, reader = request.words, lookup.audience(request, party)
    acting = party.fight.state.actor if party.fight else None
    if acting:
        return next(each for each in party.fighters if each.who.id == acting.id)
    seen = (each for each in (*party.players, *party.npcs) if reader.sees(each.who))
    gifted = {each.name: each for each in seen if party.rules.powers.held(each.sheet)}
    require(gifted, NoUse.NOBODY_HAS_POWERS)
    return gifted[request.ask("who", _("Who uses a power?"), {name: name for name in gifted})]


def _user(request: Request, line: str) -> tuple[Party, Member, str]:
    if request.on_screen[:1] == [request.table]:
        request.find_fight(request.groups, or_ended=False)
    head, colon, rest = line.partition(":")
    if colon:
        party, members, left_over = lookup.named(request, head, roughly=True)
        if len(members) == 1 and not left_over:
            lookup.require_control(request, party, members[0])
            return party, members[0], rest.strip()
    party = lookup.party_of(request)
    plays = any(each.belongs_to(request.person) for each in party.players)
    npc_acts = party.fight and party.fight.state.actor and party.fight.state.actor.npc
    at_the_table = not request.private or party.table.private or request.on_screen or not character_in_view(request)
    if at_the_table and lookup.is_gm(request, party) and (npc_acts or not (plays or party.table.private)):
        return party, _for_the_gm(request, party), line
    return *lookup.require_own(request), line


def _is_early(using: Using) -> bool:
    """Some powers need no turn, and are used at once."""
    if not (using.draft.power and using.in_turns):
        return False
    acting = using.fight.actor
    waits = using.refusal and using.refusal.why in (Why.OUT_OF_TURN, Why.ANSWER_FIRST)
    return bool(waits and acting and acting.id != using.user.who.id)


@feature.command("use", phrase("use a power: which, on whom, options"), who=anyone)
def use(request: Request, text: Everything) -> None:
    line, narration = typed_power.line_and_narration(request, request.args)
    party, user, rest = _user(request, line)
    using = Using(request, PowerDraft(party.rules.id, user.someone, narration=narration))
    try:
        using = typed_power.read(request, using, rest)
    except Unclear as unclear:
        raise unclear.after(line.removesuffix(rest)) from None
    if party.fight and _is_early(using):
        return plan_instead(request, party.fight, f"{user.name}: use {rest}", narration)
    if question := typed_power.next_question(ON_ITS_OWN, using):
        return navigation.show(request, question.at_the_bottom(), owner=request.person.id)
    return using.take(request, using.step)


def _someone_has_powers(view: View) -> bool:
    party = lookup.party_of(view)
    return any(party.rules.powers.held(each.sheet) for each in party.players)


party_card.offers_command(POWERS, "use", party_card.Row.UNDER_MORE, order=3, when=_someone_has_powers)
