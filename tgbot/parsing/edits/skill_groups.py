"""`common lore (war)`: a skill with a speciality is a trait of one's own, however it is spelt."""

import re
from collections.abc import Iterable

from tgbot.i18n.glossary import table
from tgbot.i18n.language import SOURCE_LANGUAGE
from tgbot.i18n.matching import Tokens, Vocabulary, exactly, tokens, vocabulary

_SPECIALISED = re.compile(r"(?P<skill>[^()]+?) ?\((?P<topic>[^()]+)\)")


class SkillGroups:
    def __init__(self, game: str, skills: Vocabulary[str], held: Iterable[str]) -> None:
        self._game, self._skills = game, skills
        self._names = {identity: name for name in held if (identity := self._identity(name))}

    def _identity(self, text: str) -> Tokens | None:
        typed = _SPECIALISED.fullmatch(text)
        if not typed or not (skill := exactly(typed["skill"], self._skills)):
            return None
        topics = vocabulary(self._game, table(SOURCE_LANGUAGE, self._game, "names"))
        return skill[0], *(exactly(typed["topic"], topics) or tokens(typed["topic"]))

    def named(self, text: str) -> list[str]:
        """Its name on the sheet, which is the first spelling that was seen; nothing if it is no speciality."""
        identity = self._identity(text)
        return [self._names.setdefault(identity, text)] if identity else []

    def bracketed(self, name: str) -> str:
        """`common lore war` as `common lore (war)`. Any other name stays as it is."""
        words = name.replace(":", " ").split()
        cuts = (f"{' '.join(words[:at])} ({' '.join(words[at:])})" for at in range(len(words) - 1, 0, -1))
        return next((found for each in cuts for found in self.named(each)), name)
