"""One module for each `ask`: its key, its marking and its named mistakes."""
