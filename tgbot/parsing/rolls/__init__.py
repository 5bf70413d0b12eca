"""A typed roll: dice, a number or traits, then whatever rides on them, and a comment.

`tokens` cuts the line up, `terms` reads the sum, `riders` picks the difficulty and the like out of the rest, and
`comment` refuses what is left if it still looks like part of a roll. Nothing here rolls a die or reads a rating.
"""

from tgbot.parsing.rolls.grammar import Grammar
from tgbot.parsing.rolls.reader import TypedRoll, can_name_a_roll, is_plain, read

__all__ = ["Grammar", "TypedRoll", "can_name_a_roll", "is_plain", "read"]
