"""What a rule can ask of the dice, and the objects that answer: rolled, typed or every way."""
