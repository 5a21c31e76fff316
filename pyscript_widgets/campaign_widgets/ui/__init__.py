"""HTML for the widgets, rendered alike at build time and in the browser."""
