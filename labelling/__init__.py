"""The procedure by which the bundled annotations were model-labelled; see docs/labels.md."""
