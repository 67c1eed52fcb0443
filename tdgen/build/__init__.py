"""Running the generator as a build step: jobs, the cache, safe writing, watching.

A run with nothing to do loads only `job`, `results`, `snapshot`, `cache`, `console` and
`runner`. They import everything heavier where it is used.
"""
