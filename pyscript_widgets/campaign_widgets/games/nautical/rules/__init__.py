"""A nautical chase's rules, in play and in odds. No HTML and no I/O."""
