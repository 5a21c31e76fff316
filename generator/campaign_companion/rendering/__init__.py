"""An edition as pages, navigation and a search index."""
