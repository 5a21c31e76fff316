"""From a loaded campaign to the pages of its site. Nothing here writes a file but `export`."""
