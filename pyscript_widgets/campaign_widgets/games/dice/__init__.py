"""The dice page: the odds of any expression. It has no rules of its own."""
