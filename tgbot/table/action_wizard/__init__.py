"""An attack or a power, from its target to Roll: on the fight's card, on a card of its own, or on a plan's."""
