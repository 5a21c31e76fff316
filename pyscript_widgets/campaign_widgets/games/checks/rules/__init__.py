"""The fields and odds of a check. No HTML and no I/O."""
