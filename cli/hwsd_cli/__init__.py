"""The commands ``hwsd`` and ``hwsd-build``."""
