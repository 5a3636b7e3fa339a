"""The pygame-ce window."""
