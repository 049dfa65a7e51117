"""Train the systems and the tagger."""
