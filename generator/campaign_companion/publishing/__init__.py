"""What goes out with the pages, and the last look at all of it."""
