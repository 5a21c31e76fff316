"""What each audience may see. Nothing that is rendered from an edition can hold a secret."""
