"""Learning which hooks a dialect has."""
