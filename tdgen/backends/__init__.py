"""One folder for each kind of output: a model goes in, and files come out."""
