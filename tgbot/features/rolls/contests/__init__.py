"""/contest and /task: rolls against each other, and rolls that add up."""

from tgbot.features.rolls.contests import commands, contest, task
from tgbot.kit import Feature

feature = Feature(contest.feature, task.feature, commands.feature)
