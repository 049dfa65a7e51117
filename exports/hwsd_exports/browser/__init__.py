"""The static page for looking words up."""
