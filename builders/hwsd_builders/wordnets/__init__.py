"""The wordnet that an inventory is built on."""
