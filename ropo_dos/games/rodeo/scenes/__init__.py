"""The scenes take the player's input, and each returns a view for a skin to draw."""
