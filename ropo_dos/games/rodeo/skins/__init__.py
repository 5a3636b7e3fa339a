"""The two ways to draw a scene's view: in our own art, or in a look."""
