"""Link homonyms across parts of speech into families, and describe both."""
