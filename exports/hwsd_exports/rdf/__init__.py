"""The inventory as RDF, and SPARQL queries on it."""
