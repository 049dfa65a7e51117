"""Plumbing for files: atomic writes, archives, spreadsheets and printed tables."""
