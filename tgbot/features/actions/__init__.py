"""What works in a fight and out of one: powers, rulings and Undo."""
