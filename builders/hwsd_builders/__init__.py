"""Annotations in, inventory out: the pipeline of Proietti et al. (2024), section 3."""
