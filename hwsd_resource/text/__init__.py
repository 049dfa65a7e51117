"""Words, sentences and morphology, and spotting WordNet's entries among them."""
