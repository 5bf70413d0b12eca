"""Step by step: a legal starting character, made by taps."""

from tgbot.features.sheets.step_by_step.wizard import feature

__all__ = ["feature"]
