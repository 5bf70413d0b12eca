"""A command's word that stays unclear gets buttons, which run the command again."""

from dataclasses import dataclass, field
from typing import Any

from telegram import User

from core.refusal import require
from tgbot.i18n.markup import Line, clip, plain
from tgbot.kit import cards, navigation
from tgbot.kit.buttons import Button, find
from tgbot.kit.feature import Feature
from tgbot.kit.guards import anyone
from tgbot.kit.incoming import Undecided
from tgbot.kit.request import Request
from tgbot.kit.screens import Screen, button, grid, listed
from tgbot.kit.view import View
from tgbot.parsing.names import Unclear
from tgbot.services.denials import Denied

feature = Feature()


@dataclass(frozen=True)
class OpenQuestion:
    question: str
    # Each button's label, and the arguments that it gives the command.
    choices: tuple[tuple[str, str], ...]
    command: str
    below: str
    moment: tuple[int, int] | None
    replied_to: dict[str, Any] | None = None
    # For a question from `Request.ask`: its key and the command's arguments. `choices` then hold its answers.
    key: str = ""
    args: str = ""
    chosen: dict[str, str] = field(default_factory=dict)


class Means(Button, verb="means"):
    args: str


def _draw(view: View, asked: OpenQuestion) -> Screen:
    choices = listed(button(label, Means(args)) for label, args in asked.choices)
    return Screen([asked.question], grid(choices, most=3))


WHICH = feature.state("which", OpenQuestion, who=anyone, draw=_draw)


def _moment(request: Request) -> tuple[int, int] | None:
    """A guarded command means the fight as it stood when it was typed, so its buttons go out of date with it."""
    is_guarded = request.bot.features.commands[request.command].who is not anyone
    fight = request.latest if is_guarded else None
    return (fight.row.id, fight.row.version) if fight else None


def _ask(request: Request, question: Line, choices: list[tuple[str, str]], key: str = "") -> None:
    replied_to = request.replied_to.to_dict() if request.replied_to else None
    text = "\n".join(map(plain, question.split("\n")))
    asked = OpenQuestion(
        text,
        tuple(choices),
        request.command,
        request.below,
        _moment(request),
        replied_to,
        key,
        request.args,
        request.chosen,
    )
    # A further question rolls the update back, and with it the removal of the one just answered.
    if request.tap and (answered := cards.by_id(request.tap.card)) and answered.place == WHICH.name:
        cards.withdraw(answered)
    navigation.show(request, WHICH(asked).at_the_bottom(), owner=request.sender_id)


def ask_which(request: Request, unclear: Unclear) -> None:
    _, word = request.words, unclear.word
    if unclear.question:
        question = unclear.question
    elif not word:
        question = _("Which one?") if unclear.options else _("There is nothing to choose from.")
    elif unclear.fitting and len(unclear.options) == 1:
        question = _("Is this what you mean by “{word}”?", word=clip(word, 64))
    elif unclear.fitting:
        question = _("Which one do you mean by “{word}”?", word=clip(word, 64))
    else:
        question = _("I found nothing like “{word}” here.", word=clip(word, 64))
    if not unclear.options:
        return request.respond(question)
    head, tail = unclear.around or (request.args.rpartition(word)[::2] if word else ("", request.args))
    return _ask(request, question, [(each, " ".join(f"{head} {each} {tail}".split())) for each in unclear.options])


def ask_to_decide(request: Request, undecided: Undecided) -> None:
    choices = [(plain(label), answer) for answer, label in undecided.options.items()]
    _ask(request, undecided.question, choices, undecided.key)


def ask_who(request: Request) -> None:
    """A tap carries the real person, so a command written as the group or as a channel waits for one."""
    _, written_as = request.words, request.message.sender_chat if request.message else None
    question = _("You are writing anonymously. Tap the button, so that I know who you are.")
    # Only an administrator can write as the group, but any player as a channel.
    label = _("I am the GM") if written_as and written_as.id == request.chat_id else _("That was me")
    _ask(request, question, [(plain(label), request.args)])


@WHICH.on(Means)
def run_again(request: Request, asked: OpenQuestion, means: Means) -> None:
    assert request.card
    meant = find(means.args, (args for _, args in asked.choices))
    request.command = asked.command
    require(asked.moment in (None, _moment(request)), Denied.OLD_BUTTON)
    if asked.replied_to:
        request.replied_to = User.de_json(asked.replied_to)
    cards.withdraw(request.card)
    args, chosen = (asked.args, asked.chosen | {asked.key: meant}) if asked.key else (meant, asked.chosen)
    navigation.run_anew(request, request.bot.features.commands[asked.command], args, asked.below, chosen)
