"""Rule sets, and what a game's rules offer to the generator and the widgets."""
