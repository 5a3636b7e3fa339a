"""The rules of the game. Nothing here draws, sounds or saves."""
