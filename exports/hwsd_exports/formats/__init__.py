"""One module for each file of a release; ``registry`` lists them."""
