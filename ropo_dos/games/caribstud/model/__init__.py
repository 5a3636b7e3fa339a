"""The rules, the money and the odds. Nothing here draws or reads a key."""
