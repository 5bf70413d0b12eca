"""Who is at the table. The bot remembers a language, so each language has its own people and group."""

from dataclasses import dataclass

from tgbot.playground.standin import StandIn
from tgbot.playground.standin.chats import Chat
from tgbot.playground.standin.users import User

# The group's title, the GM, then the players.
_NAMES = {
    "en": ("Friday game", "Greg", "Anna", "Boris", "Clara", "Dan"),
    "ru": ("Игра по пятницам", "Глеб", "Анна", "Борис", "Вера", "Денис"),
}


@dataclass(frozen=True)
class Cast:
    people: list[User]
    group: Chat


def gather(standin: StandIn, language: str) -> Cast:
    """A GM and four players, in a group that has just added the bot."""
    title, *names = _NAMES[language]
    gm, *players = people = [standin.world.add_user(name, language) for name in names]
    group = standin.world.add_group(title, gm, players)
    standin.people.add_bot(gm, group)
    return Cast(people, group)
