"""Models: word vectors from a file or from an encoder, behind one `Space`."""
