"""Planning the classes of types, attributes and enums."""
