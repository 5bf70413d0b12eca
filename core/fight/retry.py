"""A second try at a failed roll, after the fight has already moved on from it."""

from collections.abc import Iterable

from core.fight import codec
from core.fight.contract import Step
from core.fight.events import Event, Rewound, Who
from core.fight.scene import AnyScene
from core.refusal import Refusal, Why


class Retry(Step):
    """Rewinds the failed step and plays it again. Every die but the failed one stays as it fell."""

    do = "retry"
    by: str

    def play(self, scene: AnyScene) -> None:
        offer = scene.fight.retry
        if offer is None or offer.who != scene.fight.named(self.by).id:
            raise Refusal(Why.NO_RETRY)
        scene.fight = codec.load_fight(scene.rules, offer.before)
        if offer.events:
            scene.tell(Rewound(Who.of(scene.fight[offer.who]), offer.roll, offer.events))
        scene.dice.keep(offer.kept)
        scene.rules.pay_for_retry(scene, scene.fight[offer.who])
        codec.read_step(scene.rules, offer.step).play(scene)
        scene.retrying = True


def without_rewound(happened: Iterable[Event]) -> list[Event]:
    standing: list[Event] = []
    for event in happened:
        if isinstance(event, Rewound):
            del standing[-event.events :]
        standing.append(event)
    return standing
