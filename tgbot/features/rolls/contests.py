"""/contest and /task. Sent bare, each lists what is still open, and builds a new one by buttons."""

from typing import Any

from core.chronicle.tasks import BeginTask
from core.refusal import require
from tgbot.features.rolls import sides
from tgbot.features.rolls.roll_card.contest import CONTEST, ContestCard
from tgbot.features.rolls.roll_card.draft import RollDraft
from tgbot.features.rolls.roll_card.kind import RollCardKind
from tgbot.features.rolls.roll_card.standing import PLAIN
from tgbot.features.rolls.roll_card.task import TASK
from tgbot.features.rolls.sides import NoSides
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import Line, clip
from tgbot.kit import Feature, Request, Topic
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.services import tables
from tgbot.services.entries import EntryKind
from tgbot.services.party import Party
from tgbot.table import lookup, play, roll_builder
from tgbot.table.party_card import Row, offers_command

feature = Feature(CONTEST.feature, TASK.feature, topic=Topic.ROLLS)

_GOALS = (2, 3, 5, 10, 15, 20)
_MOST_OPEN = 12
_MOST_NAMES = 30
_LABEL = 30
# The keys of the questions.
_WHAT, _FIRST, _SECOND, _GOAL = "what", "first", "second", "goal"


class NoRoom(Reason):
    TOO_MANY = phrase("{limit} of these are open already, which is the most. Close one first.")


def _require_room(request: Request, party: Party, kind: RollCardKind[Any]) -> None:
    require(len(kind.still_open(request, party)) < _MOST_OPEN, NoRoom.TOO_MANY, limit=_MOST_OPEN)


def _party(request: Request) -> Party:
    """The party for the command. Someone who plays alone in private uses the game of their open sheet."""
    return lookup.own(request)[0] if request.find_table(request.groups).private else lookup.party_of(request)


def _build_contest(request: Request, party: Party) -> None:
    _, known = request.words.about(party.rules.id), lookup.Roster(request, party)
    names = [each.name for each in party.players]
    if lookup.is_gm(request, party):
        templates = (name for name in map(_.title, party.rules.form.templates) if name in known.names.secret)
        names = [*known.names.known, *templates][:_MOST_NAMES]
    require(names[1:], NoSides.TWO_SIDES, example=f"/contest {_.example('contest')}")
    first = request.ask(_FIRST, _("Who is on one side?"), {name: name for name in names})
    second = request.ask(_SECOND, _("And who is on the other?"), {name: name for name in names if name != first})
    request.stand_for("contest")
    roll_builder.offer(
        request,
        party,
        first,
        f"{_.about('rolls').name('roll_against')} {second}",
        roller=known[first],
        with_named=False,
    )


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
    contests = CONTEST.still_open(request, party)
    tasks = TASK.still_open(request, party)
    options: dict[str, Line] = {"contest": _("New contest"), "task": _("New task")}
    options |= {str(card): clip(each.label, _LABEL) for card, each in contests.items()}
    options |= {str(card): clip(each.label, _LABEL) for card, each in tasks.items()}
    question = _("A contest is one roll against another. A task adds rolls up towards a goal.")
    again = _("Tap an open one to post it again.")
    chosen = request.ask(_WHAT, f"{question}\n{again}" if contests or tasks else question, options)
    if chosen.isdecimal():
        kind = CONTEST if int(chosen) in contests else TASK
        return kind.post_again(request, party, [int(chosen)])
    return (_build_contest if chosen == "contest" else _build_task)(request, party)


def _between_npcs(request: Request, party: Party, draft: RollDraft) -> None:
    """Roll a contest of two NPCs at once. It needs no card, and one typed in private stays private."""
    card = ContestCard(request.words, party, draft)
    happening = party.play(card.step(each, PLAIN) for each in card.lines)
    card.conclude(happening, card.lines, None)
    play.record(request, party, happening, EntryKind.ROLL)


@feature.command("contest", phrase("one roll against another"), who=anyone)
def open_contest(request: Request, text: Everything) -> None:
    party = _party(request)
    if not text:
        return _menu(request, party)
    if (second := request.chosen.get(_SECOND)) and text.endswith(second):
        request.forget_answer(_SECOND)
        return roll_builder.offer(request, party, text, roller=lookup.Roster(request, party)[second], with_named=False)
    draft = RollDraft(game=party.rules.id, lines=sides.read_contest(request, party, text))
    for side in draft.lines:
        if sides.check_in(side.roll).willpower:
            lookup.require_control(request, party, party.find(side.who))
    if all(each.npc for each in draft.lines):
        return _between_npcs(request, party, draft)
    _require_room(request, party, CONTEST)
    return CONTEST.post(request, party, draft)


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
