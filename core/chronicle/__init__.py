"""Steps that work both in a fight and between fights. Outside one, they are played as if in a lobby."""
