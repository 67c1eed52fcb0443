"""Generated ops: their fields, and how they are built, read, printed and verified."""
