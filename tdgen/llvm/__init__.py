"""Released names of what now lives in `tdgen.support`."""
