"""A kiln controller. Its ops are in `kiln.dialects.kiln`."""
