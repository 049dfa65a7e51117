"""The papers' experiments, one to a module, and their report."""
