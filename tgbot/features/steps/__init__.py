"""Step by step: a legal starting character, made by taps."""

from tgbot.features.steps.wizard import feature

__all__ = ["feature"]
