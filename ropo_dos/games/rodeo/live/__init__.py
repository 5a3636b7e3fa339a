"""What live play adds around the 1991 scenes. None of it is part of a replay."""
