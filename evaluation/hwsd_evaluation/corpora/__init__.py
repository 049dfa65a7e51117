"""Read, split and remap sense-tagged corpora."""
