"""/contest, /chase and /task. Sent bare, each lists what is still open, and builds a new one by buttons."""

from itertools import product
from typing import Any

from core.chronicle.chases import ChaseBegun, Trail
from core.chronicle.tasks import BeginTask
from core.fight.events import Who
from core.refusal import require
from tgbot.features.rolls import sides
from tgbot.features.rolls.roll_card.chase import CHASE, ChaseDraft
from tgbot.features.rolls.roll_card.contest import CONTEST, ContestCard
from tgbot.features.rolls.roll_card.draft import SidesDraft
from tgbot.features.rolls.roll_card.kind import RollCardKind
from tgbot.features.rolls.roll_card.request import REQUEST
from tgbot.features.rolls.roll_card.standing import PLAIN
from tgbot.features.rolls.roll_card.task import TASK
from tgbot.features.rolls.sides import NoSides
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import Line, clip
from tgbot.kit import Event, Feature, Request, Topic
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.services import tables
from tgbot.services.entries import EntryKind
from tgbot.services.party import Happening, Party
from tgbot.table import lookup, play, roll_builder
from tgbot.table.party_card import Row, offers_command

feature = Feature(CONTEST.feature, CHASE.feature, TASK.feature, topic=Topic.ROLLS)

_GOALS = (2, 3, 5, 10, 15, 20)
_MOST_OPEN = 12
_LABEL = 30
# The keys of the questions.
_WHAT, _FIRST, _SECOND, _GOAL = "what", "first", "second", "goal"
_RUNNER, _PURSUER = "runner", "pursuer"


class NoRoom(Reason):
    TOO_MANY = phrase("{limit} of these are open already, which is the most. Close one first.")


def _require_room(request: Request, party: Party, kind: RollCardKind[Any]) -> None:
    require(len(kind.still_open(request, party)) < _MOST_OPEN, NoRoom.TOO_MANY, limit=_MOST_OPEN)


def _party(request: Request) -> Party:
    """The party for the command. Someone who plays alone in private uses the game of their open sheet."""
    return lookup.own(request)[0] if request.find_table(request.groups).private else lookup.party_of(request)


def _names_offered(request: Request, party: Party) -> list[str]:
    _, known = request.words.about(party.rules.id), lookup.Roster(request, party)
    names = [each.name for each in party.players]
    if lookup.is_gm(request, party):
        templates = (name for name in map(_.title, party.rules.form.templates) if name in known.names.secret)
        names = [*known.names.known, *templates]
    return names


def _against(_: Words, name: str) -> str:
    return f"{_.about('rolls').name('roll_against')} {name}"


def _build_contest(request: Request, party: Party) -> None:
    _, names = request.words.about(party.rules.id), _names_offered(request, party)
    require(names[1:], NoSides.TWO_SIDES, example=f"/contest {_.example('contest')}")
    first = request.ask(_FIRST, _("Who is on one side?"), {name: name for name in names})
    second = request.ask(_SECOND, _("And who is on the other?"), {name: name for name in names if name != first})
    request.stand_for("contest")
    roller = lookup.Roster(request, party)[first]
    roll_builder.offer(request, party, first, _against(_, second), roller=roller, with_named=False)


def _build_chase(request: Request, party: Party) -> None:
    _, names = request.words.about(party.rules.id), _names_offered(request, party)
    require(names[1:], NoSides.CHASE, example=f"/chase {_.example('chase')}")
    options: dict[str, Line] = {name: name for name in names}
    everyone: dict[str, Line] = {_.name("who_all"): _("Everyone")} if party.players[1:] else {}
    runner = request.ask(_RUNNER, _("Who runs?"), everyone | options)
    rest = {name: label for name, label in (everyone | options).items() if name != runner}
    pursuer = request.ask(_PURSUER, _("Who pursues?"), rest)
    _begin_chase(request, party, f"{runner} {_against(_, pursuer)}")


def _build_task(request: Request, party: Party) -> None:
    _ = request.words.about(party.rules.id)
    tables.require_gm(party.table, request.person)
    goals = [*map(str, _GOALS), *map(_.name, party.rules.efforts.complexities)]
    pools = party.rules.checks.pools
    question = _("How many successes does it take?") if pools else _("How many passes, or how complex a case?")
    goal = request.ask(_GOAL, question, {each: each for each in goals})
    request.stand_for("task")
    roll_builder.offer(request, party, goal, with_named=False)


def _menu(request: Request, party: Party) -> None:
    _ = request.words
    kinds: tuple[RollCardKind[Any], ...] = CONTEST, CHASE, TASK
    still_open = {card: (kind, each) for kind in kinds for card, each in kind.still_open(request, party).items()}
    options: dict[str, Line] = {"contest": _("New contest"), "chase": _("New chase"), "task": _("New task")}
    options |= {str(card): clip(each.label, _LABEL) for card, (_kind, each) in still_open.items()}
    question = _(
        "A contest is one roll against another. A chase goes round by round. A task adds rolls up towards a goal."
    )
    again = _("Tap an open one to post it again.")
    chosen = request.ask(_WHAT, f"{question}\n{again}" if still_open else question, options)
    if chosen.isdecimal():
        kind, _card = still_open[int(chosen)]
        return kind.post_again(request, party, [int(chosen)])
    return {"contest": _build_contest, "chase": _build_chase, "task": _build_task}[chosen](request, party)


def _between_npcs(request: Request, party: Party, draft: SidesDraft) -> None:
    """Roll a contest of NPCs alone at once. It needs no card, and one typed in private stays private."""
    card = ContestCard(request.words, party, draft)
    happening = party.play(card.step(each, PLAIN) for each in card.lines)
    card.conclude(happening, card.lines, None)
    play.record(request, party, happening, EntryKind.ROLL)


def _require_own_willpower(request: Request, party: Party, draft: SidesDraft) -> None:
    for line in draft.lines:
        if sides.check_in(line.roll).willpower:
            lookup.require_control(request, party, party.find(line.who))


def _begin_chase(request: Request, party: Party, text: str) -> None:
    draft, gap = sides.read_chase(request, party, text)
    _require_own_willpower(request, party, draft)
    _require_room(request, party, CHASE)
    everyone = [Who(each.who.name, each.npc) for each in draft.lines]
    pairs = product(everyone[: draft.first_side], everyone[draft.first_side :])
    begun = ChaseBegun(tuple(Trail(runner, pursuer, gap, before=gap) for runner, pursuer in pairs), draft.comment)
    first = Happening([begun], cast=[party.find(each.who) for each in draft.lines])
    CHASE.post(request, party, ChaseDraft(game=draft.game, lines=draft.lines, first_side=draft.first_side), first)


@feature.command("contest", phrase("one roll against another"), who=anyone)
def open_contest(request: Request, text: Everything) -> None:
    party = _party(request)
    if not text:
        return _menu(request, party)
    if (second := request.chosen.get(_SECOND)) and text.endswith(second):
        request.forget_answer(_SECOND)
        return roll_builder.offer(request, party, text, roller=lookup.Roster(request, party)[second], with_named=False)
    draft = sides.read_contest(request, party, text)
    _require_own_willpower(request, party, draft)
    if all(each.npc for each in draft.lines):
        return _between_npcs(request, party, draft)
    _require_room(request, party, CONTEST)
    return CONTEST.post(request, party, draft)


@feature.command("chase", phrase("run, or run someone down"), who=anyone)
def open_chase(request: Request, text: Everything) -> None:
    party = _party(request)
    return _begin_chase(request, party, text) if text else _menu(request, party)


@feature.command("task", phrase("rolls that add up to a goal"), who=anyone)
def open_task(request: Request, text: Everything) -> None:
    party = _party(request)
    if not text:
        return _menu(request, party)
    tables.require_gm(party.table, request.person)
    alone = lookup.own(request)[1] if party.table.private else None
    asked = sides.read_task(request, party, [alone] if alone else party.require_players(), text)
    _require_room(request, party, TASK)
    step = BeginTask(asked.goal, asked.complexity, asked.roll.comment)
    begun = party.play([(party.stand_in(request.person.name), step)])
    return TASK.post(request, party, asked, begun)


offers_command(phrase("Contest, task"), "task", Row.UNDER_GM)


@feature.on(Event.ATTENDANCE)
def follow_attendance(request: Request) -> None:
    for table in tables.of_chronicle(request.game_table):
        for kind in REQUEST, CONTEST, CHASE:
            kind.follow_attendance(request, table)
