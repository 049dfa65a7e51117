"""Corpora, scoring and the experiments of Proietti et al. (2024)."""
