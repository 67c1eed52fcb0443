"""The `tdgen` command: its options, its settings and its modes."""
