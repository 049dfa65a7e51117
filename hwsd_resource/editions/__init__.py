"""Read a wordnet, and lay an inventory over it."""
