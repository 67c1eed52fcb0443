"""Running the generator as a build step: jobs, the cache, safe writing, watching.

A run with nothing to do loads none of the generator: `command`, `runner` and what they
import at their top are light, and import everything heavier where it is used.
"""
