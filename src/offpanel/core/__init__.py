"""Entries, commands, dice, working and house rules. No I/O, and no game."""
