"""The frame that every tracker shares: chases, journal, typed dice and the player view."""
