"""From Powers to Roll, on the fight's card or on a card of its own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from core.refusal import require
from tgbot.features.actions.powers import draft as buttons
from tgbot.features.actions.powers import screens
from tgbot.features.actions.powers.draft import PowerDraft, PowerStage
from tgbot.features.actions.powers.using import DIFFICULTY, NoUse, Using
from tgbot.i18n.language import phrase
from tgbot.kit import Back, Button, Close, Feature, Go, InlineButton, Outcome, Outdated, Request, View, find, navigation
from tgbot.kit.guards import actor, owner
from tgbot.kit.screens import button
from tgbot.kit.states import TABLE_MENU
from tgbot.services.party import Someone
from tgbot.table import lookup, sheet_card
from tgbot.table.fight_card.states import FIGHT, MOVES, Row, audience, home

feature = Feature()

LABEL = phrase("✨ Powers")

IN_A_FIGHT = feature.state("power_in_a_fight", PowerDraft, who=actor, draw=screens.on_the_fights_card, card=FIGHT)
USING = feature.state("power", PowerDraft, who=owner, draw=screens.on_its_own_card, card=TABLE_MENU)
USING.on(buttons.Cancel)(lambda request, draft, tapped: Close())

Change = Callable[[Request, Using, Any], PowerDraft | Outcome]


def _on(kind: type[Button]) -> Callable[[Change], None]:
    """The same handler serves both cards. A draft that it returns is shown on the one that was tapped."""

    def register(change: Change) -> None:
        def run(request: Request, draft: PowerDraft, tapped: Button) -> Outcome:
            assert request.card
            using = Using(request, draft)
            lookup.require_control(request, using.party, using.user)
            require(not using.is_secret, NoUse.SECRET, name=using.user.name)
            outcome = change(request, using, tapped)
            return navigation.state_of(request, request.card)(outcome) if isinstance(outcome, PowerDraft) else outcome

        for state in IN_A_FIGHT, USING:
            state.on(kind)(run)

    return register


def _has_powers(view: View) -> bool:
    who = view.fight.actor
    return audience(view).sees(who) and bool(view.fight.rules.powers.held(who.sheet))


MOVES.offers(LABEL, buttons.OpenPowers(), Row.ACTIONS, order=-1, when=_has_powers)


@MOVES.on(buttons.OpenPowers)
def open_in_a_fight(request: Request, draft: object, tapped: buttons.OpenPowers) -> Go:
    fight = request.fight
    character = fight.characters().get(fight.actor.id)
    return IN_A_FIGHT(PowerDraft(fight.rules.id, Someone(fight.actor.name, character.id if character else 0)))


@sheet_card.SUMMARY.shows(sheet_card.Row.PARTS, order=8)
def _sheet_button(view: View, at: sheet_card.Open) -> Iterator[InlineButton]:
    _, sheet = sheet_card.opened(view, at)
    if not sheet.fighting and sheet.rules.powers.held(sheet.sheet):
        yield button(_.say(LABEL), buttons.OpenPowers())


@sheet_card.SUMMARY.on(buttons.OpenPowers)
def open_from_the_sheet(request: Request, at: sheet_card.Open, tapped: buttons.OpenPowers) -> None:
    party, user = lookup.of_character(request, sheet_card.opened(request, at)[1].character, asking=False)
    request.will_name(party.table)
    navigation.show(request, USING(PowerDraft(party.rules.id, user.someone)), owner=request.person.id)


def declared(view: View, draft: PowerDraft) -> PowerDraft:
    """The targets are settled, so the sum is next, unless it waits for a difficulty."""
    if Using(view, draft).lacks_a_difficulty:
        return replace(draft, stage=PowerStage.VALUES, option=DIFFICULTY)
    return replace(draft, stage=PowerStage.DECLARATION)


def _pruned(view: View, draft: PowerDraft) -> PowerDraft:
    """An option may go with the target, or with the other option, that it was for."""
    offered = Using(view, draft).options
    return replace(draft, options={key: each for key, each in draft.options.items() if each in offered.get(key, ())})


def _aimed_at(view: View, draft: PowerDraft, targets: tuple[Someone, ...]) -> PowerDraft:
    return _pruned(view, replace(draft, targets=targets, stranger=""))


def _aiming(view: View, draft: PowerDraft) -> PowerDraft:
    """The power is settled, so the target is next, if there is any to choose."""
    using = Using(view, draft)
    return replace(draft, stage=PowerStage.TARGET) if using.has_targets else declared(view, draft)


@_on(buttons.ListPowers)
def list_powers(request: Request, using: Using, tapped: buttons.ListPowers) -> PowerDraft:
    discipline = find(tapped.discipline, ("", *screens.by_discipline(using)))
    return replace(using.draft, stage=PowerStage.POWER, discipline=discipline, page=tapped.page)


@_on(buttons.PickPower)
def pick_power(request: Request, using: Using, tapped: buttons.PickPower) -> PowerDraft:
    power = find(tapped.power, using.powers.held(using.user.sheet))
    return _aiming(request, replace(using.draft, power=power, targets=(), stranger="", options={}))


@_on(buttons.EndPower)
def end_power(request: Request, using: Using, tapped: buttons.EndPower) -> None:
    endings = using.powers.endings(using.user.who)
    using.take(request, endings[find(tapped.power, endings)])


@_on(buttons.PickTarget)
def pick_target(request: Request, using: Using, tapped: buttons.PickTarget) -> PowerDraft:
    target = find(tapped.name, using.candidates(), lambda each: each.name)
    return declared(request, _aimed_at(request, using.draft, (target.someone,)))


@_on(buttons.NoTarget)
def no_target(request: Request, using: Using, tapped: buttons.NoTarget) -> PowerDraft:
    return declared(request, _aimed_at(request, using.draft, ()))


@_on(buttons.ListTargets)
def list_targets(request: Request, using: Using, tapped: buttons.ListTargets) -> PowerDraft:
    return replace(using.draft, stage=PowerStage.FURTHER_TARGETS)


@_on(buttons.TickTarget)
def tick_target(request: Request, using: Using, tapped: buttons.TickTarget) -> PowerDraft:
    target = find(tapped.name, using.candidates(), lambda each: each.name).someone
    others = tuple(each for each in using.draft.targets if each != target)
    return _aimed_at(request, using.draft, (*others, target) if tapped.on else others)


@_on(buttons.ListValues)
def list_values(request: Request, using: Using, tapped: buttons.ListValues) -> PowerDraft:
    return replace(using.draft, stage=PowerStage.VALUES, option=find(tapped.option, using.options))


@_on(buttons.SetOption)
def set_option(request: Request, using: Using, tapped: buttons.SetOption) -> PowerDraft:
    option = find(tapped.option, using.options)
    options = using.draft.options | {option: find(tapped.value, using.options[option])}
    return _pruned(request, replace(using.draft, stage=PowerStage.DECLARATION, options=options))


def _roll(request: Request, using: Using, *, confirmed: bool) -> PowerDraft | None:
    using.declared()
    if using.risk and not confirmed:
        return replace(using.draft, stage=PowerStage.RISK)
    return using.take(request, using.step)


@_on(buttons.Roll)
def roll(request: Request, using: Using, tapped: buttons.Roll) -> PowerDraft | None:
    # Only the confirmation of a risk goes on with what Secretly began.
    draft = replace(using.draft, secretly=using.draft.secretly and tapped.confirmed)
    return _roll(request, Using(request, draft), confirmed=tapped.confirmed)


@_on(buttons.Secretly)
def roll_secretly(request: Request, using: Using, tapped: buttons.Secretly) -> PowerDraft | None:
    if not using.can_be_secret:
        raise Outdated
    return _roll(request, Using(request, replace(using.draft, secretly=True)), confirmed=False)


@_on(Back)
def go_back(request: Request, using: Using, tapped: Back) -> PowerDraft | Outcome:
    draft = using.draft
    if draft.stage is PowerStage.POWER and draft.discipline:
        return replace(draft, discipline="", page=0)
    if draft.stage is PowerStage.POWER:
        return home(request) if request.card and request.card.fight_id else Close()
    if draft.stage not in (PowerStage.TARGET, PowerStage.DECLARATION) and not using.lacks_a_difficulty:
        return replace(draft, stage=PowerStage.DECLARATION)
    earlier = PowerStage.TARGET if draft.stage is not PowerStage.TARGET and using.has_targets else PowerStage.POWER
    return replace(draft, stage=earlier, targets=(), stranger="")
