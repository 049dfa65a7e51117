"""Data only: the annotations, a WordNet 3.0 snapshot and the canonical inventory."""
