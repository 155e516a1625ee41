"""The three kinds of machine, their units, their states and their wiring."""
