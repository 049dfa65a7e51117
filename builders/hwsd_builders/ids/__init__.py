"""Permanent ids: which live on when groups change, and the ledger that records them."""
