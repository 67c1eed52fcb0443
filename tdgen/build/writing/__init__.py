"""Bringing the output up to date, safely."""
