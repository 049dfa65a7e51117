"""The names in an annotations folder, apart from its readers so that ``init`` needs no pandas."""

FILE_NAME = "inventory.toml"
ANNOTATORS, FAMILIES, SHARES, EDITIONS = "annotators", "families", "shares", "editions"
