"""The Parquet's columns, its upgrades, and the lookup index that is derived from it."""
