"""A rule that generates Python dialects. See docs/build-tools.md."""

load("@llvm-project//mlir:tblgen.bzl", "TdInfo")

def _join(*parts):
    return "/".join([part for part in parts if part and part != "."]) or "."

def _below_each_root(ctx, folders):
    """Each folder of this repository among the sources, then among the generated files."""
    return [
        _join(root, ctx.label.workspace_root, folder)
        for folder in folders
        for root in ("", ctx.bin_dir.path)
    ]

def _generate(ctx):
    out = ctx.actions.declare_directory(ctx.attr.out or ctx.label.name)
    libraries = [dep[TdInfo] for dep in ctx.attr.deps]
    includes = depset(
        _below_each_root(ctx, [""] + [_join(ctx.label.package, i) for i in ctx.attr.includes]),
        transitive = [library.transitive_includes for library in libraries],
        order = "preorder",
    )

    args = ctx.actions.args()
    args.add_all(ctx.files.srcs)
    args.add_all(["-o", out.path, "--no-cache"])
    args.add_all(includes, before_each = "-I")
    args.add_all(ctx.attr.defines, before_each = "-D")
    args.add_all(ctx.attr.dialects, before_each = "--dialect")
    args.add_all(ctx.attr.emit, before_each = "--emit")
    args.add_all(ctx.attr.hooks, before_each = "--hooks")
    args.add_all(ctx.files.cpp, before_each = "--cpp")
    for folder in ctx.attr.templates:
        args.add("--templates", _join(ctx.label.workspace_root, ctx.label.package, folder))
    args.add_all(ctx.attr.opts)

    imports = _below_each_root(ctx, [_join(ctx.label.package, i) for i in ctx.attr.imports])
    ctx.actions.run(
        executable = ctx.executable.tool,
        arguments = [args],
        inputs = depset(
            ctx.files.srcs + ctx.files.cpp + ctx.files.data,
            transitive = [library.transitive_sources for library in libraries],
        ),
        outputs = [out],
        env = {
            "PATH": "/usr/local/bin:/usr/bin:/bin",
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONPATH": ctx.configuration.host_path_separator.join(imports),
        },
        mnemonic = "Tdgen",
        progress_message = "Generating %s with tdgen" % ctx.label,
    )
    return [DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))]

tdgen_dialects = rule(
    implementation = _generate,
    doc = "Its one output is a folder: the package that `tdgen -o` writes.",
    attrs = {
        "srcs": attr.label_list(allow_files = [".td"], mandatory = True, allow_empty = False),
        "deps": attr.label_list(providers = [TdInfo]),
        "out": attr.string(doc = "The folder's name. The default is the target's."),
        "includes": attr.string_list(doc = "Include folders, from the package."),
        "defines": attr.string_list(),
        "dialects": attr.string_list(),
        "emit": attr.string_list(),
        "cpp": attr.label_list(allow_files = True, doc = "C++ files to translate."),
        "hooks": attr.string_list(doc = "Hook modules, whose files are in `data`."),
        "imports": attr.string_list(default = ["."], doc = "Where hooks are sought, from the package."),
        "templates": attr.string_list(doc = "Folders of the package, whose files are in `data`."),
        "data": attr.label_list(allow_files = True),
        "opts": attr.string_list(doc = "More options, such as --strict."),
        "tool": attr.label(default = "@tdgen_tool//:tdgen", allow_files = True, executable = True, cfg = "exec"),
    },
)
