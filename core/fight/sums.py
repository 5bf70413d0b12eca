"""A pool or a target number as named terms. The same terms are previewed, rolled and shown."""

from collections.abc import Iterable
from functools import lru_cache

from core.fight.state import UNSEEN, AnyCombatant
from core.value import Value


class Term(Value):
    key: str
    value: int
    # An NPC's number: players see it only added into one term of this name.
    hidden_in: str | None = None


Sum = tuple[Term, ...]
# The same few terms come up in every sum, and finding one is quicker than making it.
_term = lru_cache(maxsize=4096, typed=True)(Term)


def total(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


def terms_of(owner: AnyCombatant, hidden_in: str, *parts: tuple[str, int]) -> Sum:
    """Terms that come from one combatant's sheet, less those that add nothing."""
    return tuple([_term(key, value, hidden_in if owner.npc else None) for key, value in parts if value])


def open_terms(*parts: tuple[str, int]) -> Sum:
    return tuple([_term(key, value) for key, value in parts if value])


def effect_terms(holder: AnyCombatant) -> Sum:
    if not holder.effects:
        return ()
    return terms_of(holder, "own", *((holder.known_as(each.name), each.modifier) for each in holder.effects))


def bonus_terms(holder: AnyCombatant, *names: str, hidden_in: str = "own") -> Sum:
    """What each effect adds to a sum that goes by these names."""
    if not holder.effects:
        return ()
    added = ((holder.known_as(each.name), each.bonus_to(names)) for each in holder.effects)
    return terms_of(holder, hidden_in, *added)


def as_known(holder: AnyCombatant, terms: Sum) -> Sum:
    """The terms, with whatever secret checks have added to the holder's traits in a term that has no name."""
    if not holder.sheet.unrevealed:
        return terms
    known, unseen = [], 0
    for term in terms:
        hidden = 0 if term.hidden_in else holder.sheet.unrevealed_in(term.key)
        known.append(Term(term.key, term.value - hidden, term.hidden_in))
        unseen += hidden
    return (*known, *open_terms((UNSEEN, unseen)))


def public(terms: Sum) -> Sum:
    """The terms that players may see, with the same total. Their order does not reveal which secret terms are zero."""
    if any(term.hidden_in == "own" for term in terms):
        # The GM may have set an NPC's modifier in private.
        terms = tuple(Term(term.key, term.value, "own") if term.key == "modifier" else term for term in terms)
    merged: dict[str, int] = {}
    for term in terms:
        if term.hidden_in:
            merged[term.hidden_in] = merged.get(term.hidden_in, 0) + term.value
    own = open_terms(("own", merged.pop("own", 0)))
    return (*own, *(term for term in terms if not term.hidden_in), *open_terms(*sorted(merged.items())))
