"""The contract between generated packages and this runtime."""

# Raised when generated code starts to need something new. Older formats keep working.
FORMAT = 3
OLDEST_FORMAT = 2


def require_format(needed: int, package: str) -> None:
    if needed < OLDEST_FORMAT:
        raise ImportError(
            f"'{package}' was generated in runtime format {needed}, which this tdgen "
            "no longer runs: regenerate it with the command that made it"
        )
    if needed > FORMAT:
        raise ImportError(
            f"'{package}' needs tdgen's runtime format {needed}, but the installed "
            f"tdgen has format {FORMAT}: upgrade tdgen, or regenerate with this one"
        )
