"""Our speed beside each peer's, in one run: ``python -m benchmarks --data DIR``."""
