"""Place the senses that only later editions have."""
