"""A pursuit's rules, in play and in forecasts. No HTML and no I/O."""
