"""The small case that the playground opens on. The GM prepares it by typing and tapping, as any GM would."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from tgbot.drawing.canvas import ACCENT, Canvas
from tgbot.drawing.lettering import Font
from tgbot.playground.cast import Cast
from tgbot.playground.standin import StandIn
from tgbot.playground.standin.chats import Chat
from tgbot.playground.standin.photos import examine


@dataclass(frozen=True)
class _Case:
    known: str
    hidden: str
    letter: tuple[str, ...]
    caption: str


_CASES = {
    "en": _Case(
        known="""People
- Irina Volskaya: a singer, the last to see Orlov alive
- Doctor Lemke: the coroner, who signed too quickly
- Orlov: a shipowner, found dead at the Cauldron
Places
- The Cauldron: a bar by the docks""",
        hidden="""People
- Irina Volskaya // she wrote the letter
Clues
- Lemke's report leaves out two small wounds""",
        letter=("Midnight, the Cauldron.", "Come alone.", "I."),
        caption="a letter in Orlov's pocket",
    ),
    "ru": _Case(
        known="""Люди
- Ирина Вольская: певица, последней видела Орлова живым
- Доктор Лемке: судмедэксперт, поспешил с заключением
- Орлов: судовладелец, найден мёртвым в «Котле»
Места
- Бар «Котёл»: подвал у самых доков""",
        hidden="""Люди
- Ирина Вольская // записку написала она
Улики
- В заключении Лемке нет ни слова о двух ранках""",
        letter=("В полночь, в «Котле».", "Приходи один.", "И."),
        caption="записка из кармана Орлова",
    ),
}


def _handout(lines: tuple[str, ...]) -> bytes:
    canvas = Canvas(640, 240)
    for number, line in enumerate(lines):
        canvas.text((48, 36 + 58 * number), line, Font(42), ACCENT)
    return canvas.png()


async def prepare(standin: StandIn, cast: Cast, language: str, settle: Callable[[], Awaitable[None]]) -> int:
    """Returns the id of the group's last message. `settle` returns once the bot has answered."""
    case, gm, group = _CASES[language], cast.people[0], cast.group

    async def write(chat: Chat, text: str, picture: bytes = b"") -> None:
        photo = standin.world.add_document("letter.png", picture, examine(picture)) if picture else None
        standin.people.write(gm, chat, text, document=photo)
        await settle()

    async def paste(chat: Chat, notes: str) -> None:
        await write(chat, f"/note {notes}")
        preview = chat.messages[max(chat.messages)]
        # Save is the first button.
        standin.people.tap(gm, preview, str(preview.keyboard[0][0].callback_data))
        await settle()

    await write(group, "/gm")
    await write(group, f"/clue {case.caption}", _handout(case.letter))
    await paste(group, case.known)
    await paste(standin.world.chats[gm.id], case.hidden)
    return max(group.messages)
