"""The hand-written half of the `rocdl` dialect."""
