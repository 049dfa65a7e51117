"""Entries, keys and ids, however people and other libraries write them."""
