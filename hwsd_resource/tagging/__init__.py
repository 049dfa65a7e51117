"""Tell which homonym a text means."""
