"""The actions that are neither an attack, cover nor blood."""

from core.chronicle.improvising import Improvise
from core.fight.contract import Step
from core.fight.grappling import require_free
from core.fight.rulings import Reorder
from core.fight.state import Phase
from core.frozen import replace
from core.refusal import Why, require
from core.vampire.combat.movement import reach_for
from core.vampire.combat.turn import NoAction, Scene, able, change_health, helpless, take_action
from core.vampire.events import Deed
from core.vampire.powers.rows import Mark
from core.vampire.powers.states import marked

MOST_AIM = 3


class Dodge(Step):
    do = "dodge"
    by: str

    def play(self, scene: Scene) -> None:
        require_free(scene.fight.named(self.by))
        scene.notice(Deed.DODGED, scene.restance(take_action(scene, self.by), dodging=True))


class Aim(Step):
    do = "aim"
    by: str

    def play(self, scene: Scene) -> None:
        require_free(scene.fight.named(self.by))
        aim = min(scene.fight.named(self.by).sheet.stance.aim + 1, MOST_AIM)
        scene.notice(Deed.AIMED, scene.restance(take_action(scene, self.by), aim=aim), aim)


class Delay(Step):
    """Act later this round, and keep that place."""

    do = "delay"
    by: str
    after: str

    def play(self, scene: Scene) -> None:
        who, other = able(scene, self.by), scene.fight.named(self.after)
        order = scene.fight.combatants
        later = order.index(other) > order.index(who) and other.phase is not Phase.DONE
        require(later and not scene.fight.acted, NoAction.NOT_LATER)
        Reorder(self.by, self.after).play(scene)
        scene.fight = replace(scene.fight, turn=None)


class Stake(Step):
    """A helpless vampire is staked with no roll."""

    do = "stake"
    by: str
    target: str

    def play(self, scene: Scene) -> None:
        who, target = reach_for(scene, take_action(scene, self.by), self.target)
        require_free(who)
        require(not who.has("bound"), Why.CANNOT_ACT, name=who.name)
        require("stake" in who.sheet.arsenal, Why.NOT_CARRIED, name=who.name, key="stake")
        require(not marked(target, Mark.HEARTLESS), NoAction.NOT_STAKEABLE)
        require(helpless(target) and target.sheet.vampire and not target.sheet.staked, NoAction.NOT_STAKEABLE)
        scene.notice(Deed.STAKED, target)
        change_health(scene, target, replace(target.sheet, staked=True))


class PullStake(Step):
    do = "pull_stake"
    by: str
    target: str

    def play(self, scene: Scene) -> None:
        who, target = reach_for(scene, take_action(scene, self.by), self.target)
        require(target.sheet.staked, Why.NOTHING_TO_CHANGE)
        scene.notice(Deed.PULLED_STAKE, who, other=target.name)
        change_health(scene, target, replace(target.sheet, staked=False))


class Other(Improvise):
    """Whatever the GM rules on: talk, a search, a leap."""

    by: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by)
        if self.is_bare:
            scene.notice(Deed.OTHER, who)
        self.tell(scene, who)
