"""Acting out of turn: answering what the fight asks, or cutting in."""

from collections.abc import Iterator, Sequence

from core.fight.contract import Choice
from core.fight.engine import legal_choices
from tgbot.games.sums import percent
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, join, spaced
from tgbot.kit import Button, Feature, InlineButton, Outdated, Request, View, find
from tgbot.kit.guards import Guard, anyone, fight_gm
from tgbot.kit.screens import button, toggle
from tgbot.table import play
from tgbot.table.fight_card.states import BOARD, FIGHT, Home, Row, audience

feature = Feature()


class Answer(Button, verb="decide"):
    choice: str


class CutIn(Button, verb="cut_in"):
    choice: str


def _key(choice: Choice) -> str:
    return f"{choice.key} {choice.about.name}" if choice.about else choice.key


def _label(_: Words, choice: Choice, *, with_chance: bool = False) -> Line:
    label = join(": ", [_.menu(choice.key), choice.about.name if choice.about else None])
    if choice.ticked is not None:
        return toggle(label, choice.ticked)
    return spaced(label, percent(choice.chance) if with_chance and choice.chance else None)


def _interjections(view: View) -> Sequence[Choice]:
    rules, state = view.fight.rules, view.fight.state
    return legal_choices(rules, state, rules.interjections(state))


@BOARD.shows(Row.INTERJECTIONS)
def _interjection_buttons(view: View, draft: Home) -> Iterator[InlineButton]:
    return (button(_label(audience(view).words, each), CutIn(_key(each))) for each in _interjections(view))


@BOARD.shows(Row.ANSWERS)
def _answer_buttons(view: View, draft: Home) -> Iterator[InlineButton]:
    state, reader = view.fight.state, audience(view)
    if state.question:
        for each in view.fight.rules.choices(state):
            label = _label(reader.words, each, with_chance=reader.sees(state[state.question.who]))
            yield button(label, Answer(_key(each)))


def _require_asked(request: Request) -> None:
    question = request.fight.state.question
    if question is None:
        raise Outdated
    if question.for_the_gm:
        fight_gm.check(request)
    else:
        request.fight.require_control(request.person, request.fight.state[question.who])


@BOARD.on(Answer, who=Guard(_require_asked))
def answer(request: Request, draft: Home, tapped: Answer) -> None:
    fight = request.fight
    play.take(request, find(tapped.choice, fight.rules.choices(fight.state), _key).step)


@FIGHT.on(CutIn, who=anyone)
def cut_in(request: Request, tapped: CutIn) -> None:
    """Each of these buttons is one combatant's, so the right to it is checked once it is found."""
    fight, choice = request.fight, find(tapped.choice, _interjections(request), _key)
    assert choice.about
    fight.require_control(request.person, fight.state.named(choice.about.name))
    play.take(request, choice.step)
