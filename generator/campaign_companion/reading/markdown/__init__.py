"""One reading of Markdown, as a tree with source lines."""
