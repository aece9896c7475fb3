"""Training the reader. `python -m training.reader` runs all of it."""
