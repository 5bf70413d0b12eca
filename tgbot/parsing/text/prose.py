"""Telling a line of ratings from prose that mentions some."""

from collections.abc import Iterator

from tgbot.parsing.text import labels
from tgbot.parsing.text.entries import ListItem

# In words.
LONGEST_LABEL = 4
LONGEST_LEAD = 2
_LONGEST_REMARK = 3


def without_headings(found: list[ListItem]) -> Iterator[ListItem]:
    return (entry for entry in found if entry.values or labels.get(entry.label) not in labels.SECTIONS)


def all_traits(found: list[ListItem], keys: list[str | None], section: str) -> bool:
    under_heading = section in labels.SECTIONS
    known = sum(bool(key and entry.rated) for key, entry in zip(keys, found, strict=True))
    for at, (key, entry) in enumerate(zip(keys, found, strict=True)):
        following = found[at + 1].after if at + 1 < len(found) else "cell"
        if key:
            # "Strength, Brawl 7" is a pool, but a column may be left blank.
            fits = entry.rated or entry.odd or following == "cell" or not known or section == "backgrounds"
        elif entry.rated:
            alone = at or under_heading or known > 1 or following == "cell"
            fits = bool(alone) and 0 < len(entry.words) <= LONGEST_LABEL
        else:
            remark = len(entry.words) <= _LONGEST_REMARK and (entry.after == "colon" or (entry.after and known > 1))
            listed = section == "backgrounds" and len(entry.words) <= LONGEST_LEAD and entry.after != "colon"
            beside = at > 0 and (entry.after == "cell" or bool(remark))
            fits = (listed or beside) and following in ("cell", "comma")
        # "Dexterity 3 + Firearms 2" is a pool too.
        if not fits or (entry.odd and not following):
            return False
    return any(keys) or (any(entry.rated for entry in found) and (under_heading or all(entry.rated for entry in found)))
