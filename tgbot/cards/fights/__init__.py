"""The fight's card and what is drawn on it, and the screens of encounters and forecasts."""
