"""As much of LLVM's interface as the example uses."""

TdInfo = provider(fields = ["transitive_sources", "transitive_includes"])

def _offer(ctx):
    return [TdInfo(
        transitive_sources = depset(ctx.files.srcs),
        transitive_includes = depset(ctx.attr.includes),
    )]

td_library = rule(
    _offer,
    attrs = {"srcs": attr.label_list(allow_files = True), "includes": attr.string_list()},
)
