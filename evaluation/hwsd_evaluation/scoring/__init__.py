"""Score a system's answers."""
