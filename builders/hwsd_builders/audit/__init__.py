"""Check an inventory, and compare it with another."""
