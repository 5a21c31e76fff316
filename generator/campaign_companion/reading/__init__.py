"""Files to a model: the settings, the rules and the notes."""
