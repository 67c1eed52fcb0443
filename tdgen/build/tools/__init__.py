"""tdgen as a step of other build tools."""
