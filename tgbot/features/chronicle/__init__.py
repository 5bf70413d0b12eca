"""The party and its journal, and changes to characters that work both in a fight and between fights."""
