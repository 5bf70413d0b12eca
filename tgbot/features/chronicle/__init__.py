"""The party between fights: its points, experience, rest and journal."""
