"""What each career starts with. These kits are Roundkeeper's own, not the book's."""

# fmt: off
_KITS = {
    "adept":       "literacy logic evaluate medicae  unshakeable_faith  stub_revolver staff  flak_vest",
    "arbitrator":  "inquiry scrutiny intimidate literacy  rapid_reload  shotgun club  flak_vest",
    "assassin":    "dodge awareness silent_move concealment  deadeye_shot  hunting_rifle sword  light_flak_coat",
    "cleric":      "charm command literacy scrutiny  resistance_fear  stub_revolver hammer  chain_coat",
    "guardsman":   "dodge awareness climb  rapid_reload  lasgun knife frag_grenade  guard_flak",
    "psyker":      "invocation psyniscience literacy  jaded  laspistol staff  light_flak_coat",
    "scum":        "deceive barter dodge sleight_of_hand  lightning_reflexes  autopistol knife  gang_leathers",
    "tech_priest": "tech_use logic literacy security  die_hard  las_carbine hammer  flak_vest",
}
# fmt: on
KITS = {career: tuple(kit.split()) for career, kit in _KITS.items()}
