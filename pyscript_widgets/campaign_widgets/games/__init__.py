"""One folder for each game, listed in `registry.py`. No game imports another."""
