"""An annotations folder: reading it, starting one, and writing its sheets."""
