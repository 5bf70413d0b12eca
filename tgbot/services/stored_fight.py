"""A stored fight: who plays whom in it, and taking steps and keeping them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from core.auto.chain import Chain, is_due
from core.auto.following import Dropped, follow
from core.auto.next_turn import is_their_turn
from core.auto.orders import Orders, Pause, Plan, PlanChanges
from core.dice.source import Dice
from core.fight import codec
from core.fight.contract import AnyRuleset, Step
from core.fight.engine import Played
from core.fight.groups import Group
from core.fight.record import write_played, write_record
from core.fight.roster import ROSTER_STEPS, with_arrivals_placed
from core.fight.rulings import Away
from core.fight.state import AnyCombatant, AnyFight
from core.fight.turns import in_play
from core.refusal import Refusal, Why, require
from core.rulesets import RULESETS
from core.value import adapter
from tgbot.i18n.word_forms import bare
from tgbot.services import entries, participants, tables, taps
from tgbot.services.denials import Denied
from tgbot.services.seating import parties
from tgbot.services.story import story_clock
from tgbot.services.story_parts import ChainTurn, StoryPart
from tgbot.services.taps import ASIDE, UNTOLD
from tgbot.storage import sql
from tgbot.storage.models import Character, Entry, FightRow, Participant, Person, Table, Tap

_PLAN_CHANGES = adapter(PlanChanges)


class StoredFight:
    def __init__(self, row: FightRow, dice: Dice) -> None:
        self.row = row
        self.dice = dice
        self.rules: AnyRuleset = RULESETS[row.ruleset]
        self.state: AnyFight = codec.load_fight(self.rules, row.state)
        self.as_loaded = self.state
        self.orders: Orders = adapter(Orders).validate_json(row.orders) if row.orders else Orders()
        self.rolled = False
        # Whether plans or Auto have played since loading.
        self.chained = False
        # The plans that have been dropped since loading, and whose owners have yet to be told.
        self.dropped: list[Dropped] = []
        # Whether anyone has been marked as away, or has come back, since loading.
        self.attendance_changed = False
        # The stories in which something has been taken back or restored since loading.
        self.revised: set[int] = set()
        self._stories: dict[int, list[StoryPart]] = {}

    @cached_property
    def table(self) -> Table:
        return sql.by_id(Table, self.row.table_id)

    @property
    def actor(self) -> AnyCombatant:
        if self.state.actor is None:
            self._require_no_question()
            raise Refusal(Why.NOBODY_CAN_ACT if self.state.round else Why.NOT_STARTED)
        return self.state.actor

    def player(self, who: AnyCombatant) -> Person | None:
        """The combatant's player. None for an NPC, or for a character whose owner has left."""
        query = "SELECT person.* FROM person JOIN casting ON person_id = person.id WHERE fight_id = ? AND combatant = ?"
        return None if who.npc else sql.first(Person, query, self.row.id, who.id)

    def played_by(self, person: Person) -> list[AnyCombatant]:
        cast = Participant.select(Participant.combatant).where(
            Participant.fight == self.row, Participant.person == person
        )
        own = set(cast.scalars())
        return [who for who in self.state.combatants if who.id in own and not who.npc]

    def characters(self, *, recurring: bool = False) -> dict[int, Character]:
        """By the combatant's id: the players' sheets, or else those of recurring NPCs, whose names are secret."""
        query = 'FROM casting JOIN "character" c ON c.id = character_id WHERE casting.fight_id = ? AND recurring = ?'
        found = {each.id: each for each in sql.every(Character, f"SELECT c.* {query}", self.row.id, recurring)}
        return {who: found[sheet] for who, sheet in sql.run(f"SELECT combatant, c.id {query}", self.row.id, recurring)}

    def awaited_person(self, state: AnyFight | None = None) -> Person | None:
        state = state or self.state
        who, question = state.waited_for, state.question
        if who is None:
            return None
        player = None if question and question.for_the_gm else self.player(who)
        return player or next(iter(tables.gms(self.table)), None)

    def involves(self, person: Person) -> bool:
        return bool(self.played_by(person)) or tables.is_gm(self.table, person)

    def controls(self, person: Person, who: AnyCombatant) -> bool:
        player = self.player(who)
        return bool(player and player.id == person.id) or tables.is_gm(self.table, person)

    def require_control(self, person: Person, who: AnyCombatant) -> None:
        if self.controls(person, who):
            return
        acts_now = who in (self.state.actor, self.state.waited_for)
        if player := self.player(who):
            why = Denied.NOT_YOUR_TURN if acts_now else Denied.NOT_YOUR_CHARACTER
            raise Refusal(why, name=who.name, player=player.name)
        gms = tables.gms(self.table)
        require(gms, Denied.NO_GM)
        require(acts_now, Denied.GM_ONLY, name=gms[0].name)
        raise Refusal(Denied.NPC_ACTS, name=who.name, gm=gms[0].name)

    def require_turn(self, person: Person) -> None:
        """Refuses all but the actor's player and the GM, with what stands in this person's way."""
        if self.controls(person, self.actor):
            return
        own = self.played_by(person)
        require(self.player(self.actor) or tables.gms(self.table), Denied.NO_GM)
        require(own, Denied.NOT_IN)
        self._require_no_question()
        require(any(in_play(self.rules, who) for who in own), Why.CANNOT_ACT, name=own[-1].name)
        self.require_control(person, self.actor)

    def _require_no_question(self) -> None:
        if question := self.state.question:
            raise Refusal(Why.ANSWER_FIRST, name=self.state[question.who].name)

    @property
    def waits_for_go_on(self) -> bool:
        """Whether a plan or Auto has something to play, and the chain has stopped before it."""
        return is_due(self.rules, self.state, self.orders)

    def take(self, steps: Iterable[Step], narration: str = "", author: Person | None = None) -> None:
        """Play and store steps, and the chain of turns that follows them, as one tap."""
        chain = self._chain()
        chain.take(with_arrivals_placed(self.rules, self.state, steps), narration)
        self._keep_chain(chain, narration, author)

    def go_on(self, *, however_far: bool = False) -> None:
        chain = self._chain()
        chain.go_on(however_far=however_far)
        self._keep_chain(chain)

    def stand_in(self, answer: Step | None = None) -> None:
        chain = self._chain()
        chain.stand_in(answer)
        self._keep_chain(chain)

    def give_plan(self, who: AnyCombatant, plan: Plan, *, by_hand: bool) -> bool:
        """Give the combatant a plan, in place of any other. Returns whether it was played at once, which is a tap."""
        state = self.state
        self._set_orders(self.orders.with_plan(who.id, plan))
        if state.question and state.question.who == who.id and self.waits_for_go_on and not self.orders.pause:
            # The fight was waiting for their reaction, which is now chosen for them.
            self.go_on()
            return True
        if not state.actor or not is_their_turn(state, who):
            return False
        chain = self._chain()
        chain.play_plan(state.actor, plan, by_hand=by_hand)
        self._keep_chain(chain)
        return True

    def amend_plan(self, who: AnyCombatant, plan: Plan) -> None:
        """Change a setting of a plan. Nothing is played."""
        self._set_orders(self.orders.with_plan(who.id, plan))

    def drop_plan(self, who: AnyCombatant) -> None:
        self._set_orders(self.orders.with_plan(who.id, None))

    def set_auto(self, combatants: Sequence[AnyCombatant] | None, *, on: bool) -> None:
        """Switch Auto for these combatants, or with None for all NPCs, later arrivals included.

        Whoever is away comes back, or they would get no turns.
        """
        orders = self.orders
        self._set_orders(
            orders.with_all_npcs(self.state, on=on) if combatants is None else orders.with_auto(combatants, on=on)
        )
        waited_for = self.state.waited_for
        if back := [Away(who.name, away=False) for who in combatants or () if on and who.away]:
            self.take(back)
        elif waited_for and self.orders.on_auto(waited_for) and not orders.on_auto(waited_for):
            self.go_on()

    def _chain(self) -> Chain:
        """A chain from the present state, which seeds its choice of targets, so that Undo cannot change them."""
        return Chain(self.rules, self.state, self.orders, self.dice, Random(self.row.state))

    def _set_orders(self, orders: Orders) -> None:
        """Store the orders. They are not a step, so they outdate no button and Undo skips them."""
        if orders != self.orders:
            self.orders = orders
            self.row.orders = adapter(Orders).dump_json(orders, exclude_defaults=True).decode()
            FightRow.update(orders=self.row.orders).where(FightRow.id == self.row.id).execute()

    def _keep_chain(self, chain: Chain, narration: str = "", author: Person | None = None) -> None:
        played = chain.played
        if not chain.links:
            return self._set_orders(chain.orders)
        # The lobby shows who is in, so its comings and goings tell no story.
        quiet = self.state.in_lobby and all(isinstance(each.step, (*ROSTER_STEPS, Group)) for each in played)
        self.rolled |= any(each.dice for each in played)
        self.chained |= chain.used_orders
        self.dropped += (each for link in chain.links for each in link.dropped)
        is_chain = chain.used_orders or any(link.dropped for link in chain.links)
        links = [ChainTurn.of(link) for link in chain.links if is_chain]
        story = UNTOLD if quiet else self.row.story
        return self._keep(played, chain.orders, story, narration, links=links, author=author)

    def keep_aside(self, played: Sequence[Played], entry: Entry | None = None) -> None:
        """Store steps that are no part of the story on the card. The log has them if the table saw their entry."""
        orders, dropped = follow(self.rules, self.orders, self.state, played[-1].fight)
        self.dropped += dropped
        is_told = entry and entry.table_id == self.row.table_id and entries.SeenBy(entry.seen_by).is_table
        self._keep(played, orders, ASIDE if is_told else UNTOLD, entry.narration if entry else "", entry)

    def _keep(
        self,
        played: Sequence[Played],
        orders: Orders,
        story: int,
        narration: str,
        entry: Entry | None = None,
        links: Sequence[ChainTurn] = (),
        author: Person | None = None,
    ) -> None:
        if rewound := taps.events_rewound(played[0].events):
            self.rewind_last_tap(rewound)
        row, plans = self.row, orders.changes_since(self.orders)
        row.depth += 1
        tap = Tap.create(
            fight=row,
            depth=row.depth,
            story=story,
            entry=entry,
            steps=[write_played(each) for each in played],
            events=[codec.dump_event(event) for each in played for event in each.events],
            narration=narration,
            links=taps.dump_links(links),
            author_id=author.id if author else None,
        )
        changes = _PLAN_CHANGES.dump_json(plans, exclude_defaults=True).decode() if plans else None
        taps.keep_undo_state(row, tap, changes)
        self._set_orders(orders)
        self.become(played[-1].fight, outdates_buttons=not played[-1].fight.in_lobby)
        if self.state.ended and not self.state.opened and self.row.party_before:
            parties.restore_party(self.table, self.row.party_before)

    def rewind_last_tap(self, events: int) -> None:
        last = Tap.get(Tap.fight == self.row, Tap.depth == self.row.depth, ~Tap.undone)
        last.rewound = events
        last.save()
        self.revised.add(last.story)

    def restore_plans(self, stored: str | None, *, of_a_chain: bool) -> None:
        changes = _PLAN_CHANGES.validate_json(stored or "{}")
        orders = self.orders.restored(changes).among(self.state)
        if changes and of_a_chain:
            orders = replace(orders, pause=Pause.UNTIL_GO_ON)
        elif orders.pause is not Pause.UNTIL_GO_ON:
            orders = replace(orders, pause=Pause.FOR_NOW if is_due(self.rules, self.state, orders) else None)
        self._set_orders(orders)

    def become(self, fight: AnyFight, *, outdates_buttons: bool) -> None:
        participants.hand_over_sheets(self.row, self.state, fight)
        self.attendance_changed |= participants.follow_attendance(self.row, self.state, fight)
        participants.follow_names(self.row, self.state, fight)
        if fight.ended != self.state.ended:
            self._note_ending(fight)
        if rounds := fight.round - self.state.round:
            story_clock.move(self.table, rounds * self.rules.downtime.seconds_a_round)
        self.state = fight
        self._stories.clear()
        self.row.state = codec.dump_fight(self.rules, fight)
        self.row.ended = fight.ended
        self.row.version += outdates_buttons
        self.row.save()

    def _note_ending(self, fight: AnyFight) -> None:
        """Give an ended fight an entry in its table's history, and remove that entry if the end is undone."""
        Entry.delete().where(Entry.fight == self.row).execute()
        if fight.ended:
            told = Tap.select(Tap.narration).where(Tap.fight == self.row, ~Tap.undone, Tap.entry.is_null())
            words = bare(" ".join([*(who.name for who in fight.combatants), *told.order_by(Tap.id).scalars()]))
            seen_by = entries.seen_by_the_table(self.table)
            player_id = next((each.owner_id for each in self.characters().values()), None)
            kind = entries.EntryKind.FIGHT
            entries.new(self.table, self.rules.id, kind, seen_by, player_id, fight=self.row, words=words).save()

    def tap(self, tap_id: int) -> StoryPart:
        return taps.told(self.rules, Tap.get_by_id(tap_id))

    def story(self, number: int) -> list[StoryPart]:
        if number not in self._stories:
            self._stories[number] = [taps.told(self.rules, tap) for tap in taps.of_story(self.row, number)]
        return self._stories[number]

    def whole_story(self) -> list[StoryPart]:
        return [
            part
            for tap in taps.not_undone(self.row)
            if tap.story != UNTOLD
            for part in taps.told(self.rules, tap).parts()
        ]

    def record(self) -> codec.Json:
        steps = [step for tap in taps.not_undone(self.row) for step in tap.steps]
        return write_record(self.rules, self.row.house_rules, steps, self.state.revision)

    def move_under(self, post_id: int | None) -> None:
        self.row.post_id = post_id
        self.row.save()

    def close_story(self) -> None:
        self.row.story += 1
        self._stories[self.row.story] = []
        self.row.save()
