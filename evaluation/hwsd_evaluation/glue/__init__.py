"""The GLUE tasks, as a check of what gloss training does to an encoder."""
