"""Names, docstrings, imports and gaps, which every back end needs."""
