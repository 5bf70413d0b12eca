"""What a table may play differently. Each rule's first setting is by the book."""

from core.fight.state import Setting

HOUSE_RULES: dict[str, tuple[Setting, ...]] = {
    "attack_dice": ("new", "old"),
    "halve_bashing": (False, True),
    "wounds_on_soak": (True, False),
    "wounds_on_virtues": (True, False),
    "mortals_soak_lethal": (False, True),
    "physical_disciplines": (False, True),
}
BY_THE_BOOK = {rule: values[0] for rule, values in HOUSE_RULES.items()}
