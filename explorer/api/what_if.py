"""The questions about one game in progress that take a bot, and so may name a learned one."""

from explorer.analysis.what_if import move_values as values
from explorer.analysis.what_if import rollouts
from explorer.analysis.what_if import win_chances as chances
from explorer.api.learning import taking_learned
from explorer.bots import asking

bot_move = taking_learned(asking.bot_move, "bot", fast=False)
move_values = taking_learned(values.move_values)
play_on = taking_learned(rollouts.play_on)
win_chances = taking_learned(chances.win_chances)
