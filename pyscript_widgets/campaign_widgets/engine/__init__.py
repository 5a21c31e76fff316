"""Rules, dice, odds and the journal. No HTML and no I/O."""
