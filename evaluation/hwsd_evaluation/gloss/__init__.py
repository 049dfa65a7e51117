"""The gloss classifiers LMGC and LMGC-M of Wahle et al. (2021)."""
