"""The fields, the step and the odds of a challenge. No HTML and no I/O."""
