"""The table as the player sees and hears it, with its menu."""
