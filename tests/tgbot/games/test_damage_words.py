from dataclasses import replace

from core.dark_heresy.events import Deed, Struck
from core.dark_heresy.sheet.gear import Harm, Location
from core.fight.events import Notice, Who
from core.fight.sums import Term
from tgbot.games.dark_heresy.events import gist, tell
from tgbot.i18n.language import Words
from tgbot.i18n.markup import plain

WORDS = Words("en", "dark_heresy")
BRANN, CULTIST = Who("Brann", False), Who("Cultist", False)
HIT = Struck(BRANN, CULTIST, Location.BODY, Harm.IMPACT, 5, (5,), soak=(Term("toughness", -3),), loss=2)


def test_soak_is_taken_off_a_number_that_is_shown():
    assert plain(tell(WORDS, HIT)[-1]) == "🛡 5 − Toughness 3 → 2 wounds"


def test_a_summary_tells_wounds_lost_from_the_damage_rolled():
    def summary(hit):
        told = gist(WORDS, [Notice(Deed.BLOW_RECALLED, CULTIST, other="Brann"), hit])
        return plain(told.attacks["Brann", "Cultist"][0])

    assert summary(HIT) == "2 wounds"
    assert summary(replace(HIT, soak=(), loss=None)) == "damage 5 before armour"
