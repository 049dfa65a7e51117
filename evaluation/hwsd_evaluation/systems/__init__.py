"""The systems that answer, and the folders that they are saved in."""
