"""Types, attributes and enums: their bases, their values and their spelling."""
