"""The simplest way to give `tdgen_dialects` its tool."""

def _find_installed(ctx):
    command = ctx.which("tdgen")
    if not command:
        fail("there is no tdgen on PATH")

    # The version is in the script, so that an upgrade runs every action again.
    version = ctx.execute([command, "--version"]).stdout.strip()
    quoted = str(command).replace("'", "'\\''")
    ctx.file("tdgen", "#!/bin/sh\n# %s\nexec '%s' \"$@\"\n" % (version, quoted))
    ctx.file("BUILD.bazel", 'exports_files(["tdgen"])\n')

installed_tdgen = repository_rule(
    _find_installed,
    doc = "Offers the `tdgen` on PATH as `@NAME//:tdgen`, for builds on one machine.",
    environ = ["PATH"],
    local = True,
)
