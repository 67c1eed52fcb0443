"""The output follows every input, and nothing else."""

import os
import shutil
from pathlib import Path

import pytest

from tdgen.build.cache.store import Cache

HEAVY = {
    "black",
    "jinja2",
    "pyparsing",
    "xdsl",
    "tdgen.tablegen",
    "tdgen.backends.python",
}


def imports(project, *arguments, **environment):
    done = project.python("-X", "importtime", "-m", "tdgen", *arguments, **environment)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_output_is_the_same_from_anywhere(project):
    project.add_gap()
    project.build("--no-cache")
    expected = project.output()
    assert str(project.root) not in project.text()

    os.chdir("inc")
    spellings = ["../kiln.td", str(project.root / "inc/../kiln.td")]
    for seed, path in enumerate(spellings):
        arguments = ["-m", "tdgen", path, "-o", f"../seed{seed}"]
        project.python(*arguments, PYTHONHASHSEED=str(seed))
        assert project.output(f"seed{seed}") == expected


def test_crlf_and_a_bom_change_nothing(project):
    project.build()
    path = Path("kiln.td")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert "up to date" in project.build().stderr


@pytest.mark.parametrize("flags", [[], ["--no-cache"]])
def test_unchanged_files_are_not_rewritten(project, flags):
    project.build()
    before = project.identities()
    assert "up to date" in project.build(*flags).stderr
    assert project.identities() == before


def test_a_run_with_nothing_to_do_loads_no_generator(project):
    project.add_gap()
    arguments = (*project.arguments, "--hooks", "kiln_hooks")
    assert "tdgen.backends.python" in imports(project, *arguments)
    assert not imports(project, *arguments) & HEAVY


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_load_no_generator(project, flag):
    loaded = imports(project, flag)
    assert "tdgen.cli" in loaded and not loaded & HEAVY


def test_dump_json_loads_no_emitter(project):
    loaded = imports(project, "kiln.td", "-Iinc", "--dump-json")
    assert loaded & {"tdgen.tablegen", "tdgen.backends.python", "tdgen.ods"} == {
        "tdgen.tablegen"
    }


def test_an_edit_that_keeps_size_and_time_is_seen(project):
    project.build()
    before = os.stat("inc/base.td")
    project.replace("inc/base.td", '"kiln"', '"oven"')
    os.utime("inc/base.td", ns=(before.st_atime_ns, before.st_mtime_ns))
    project.build()
    assert "oven/__init__.py" in project.output()


def test_a_new_file_that_shadows_an_include_is_seen(project):
    project.build()
    shutil.copy("inc/base.td", "base.td")
    project.append("base.td", 'def Kiln_VentOp : Kiln_Op<"vent">;\n')
    project.build()
    assert "kiln.vent" in project.text()
    os.remove("base.td")
    project.build()
    assert "kiln.vent" not in project.text()


def test_defines_are_followed_both_ways(project):
    project.build()
    project.build("-DCOOL")
    assert "kiln.cool" in project.text()
    project.build()
    assert "kiln.cool" not in project.text()


def test_a_file_that_the_hooks_import_is_followed(project):
    project.add_gap()
    project.write("front.py", "from kiln_hooks import hooks\n")
    assert "0 gaps" in project.build("--hooks", "front").stderr
    project.replace("kiln_hooks.py", "kiln.glaze", "kiln.other")
    assert "1 gap " in project.build("--hooks", "front").stderr


def test_a_new_module_that_shadows_the_hooks_is_seen(project, monkeypatch):
    project.add_gap()
    shutil.move("kiln_hooks.py", "inc")
    monkeypatch.syspath_prepend(project.root / "inc")
    assert "0 gaps" in project.build("--hooks", "kiln_hooks").stderr
    project.write("kiln_hooks.py", "import tdgen.hooks\nhooks = tdgen.hooks.Hooks()\n")
    assert "1 gap " in project.build("--hooks", "kiln_hooks").stderr


def test_templates_are_followed_as_they_come_change_and_go(project):
    os.mkdir("custom")
    project.build("--templates", "custom")
    expected = project.output()
    for number in (1, 2):
        project.write("custom/extra.py.jinja", f"NUMBER = {number}\n")
        project.build("--templates", "custom")
        assert f"NUMBER = {number}" in project.text()
    os.remove("custom/extra.py.jinja")
    assert "1 removed" in project.build("--templates", "custom").stderr
    assert project.output() == expected


def test_another_version_of_black_is_noticed(project):
    import _black_version

    os.mkdir("site")
    shutil.copy(_black_version.__file__, "site")
    imports(project, *project.arguments, PYTHONPATH="site")
    assert "tdgen.backends.python" not in imports(
        project, *project.arguments, PYTHONPATH="site"
    )
    project.append("site/_black_version.py", 'version = "99.1"\n')
    assert "tdgen.backends.python" in imports(
        project, *project.arguments, PYTHONPATH="site"
    )


def test_another_version_of_tdgen_shares_no_entries(tmp_path, monkeypatch):
    Cache(tmp_path).put("key", b"value")
    assert Cache(tmp_path).get("key") == b"value"
    monkeypatch.setattr("tdgen.build.cache.store.__version__", "99.1")
    assert Cache(tmp_path).get("key") is None


def test_edited_or_deleted_output_is_restored(project):
    project.build()
    expected = project.output()
    project.append("out/kiln/__init__.py", "x = 1\n")
    project.build()
    assert project.output() == expected
    shutil.rmtree("out")
    project.build()
    assert project.output() == expected


def test_a_broken_or_unusable_cache_changes_nothing(project, monkeypatch):
    monkeypatch.setenv("TDGEN_CACHE_DIR", "cache")
    project.build()
    expected = project.output()
    entries = list(Path("cache").glob("*/*"))
    assert entries
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"e", b"a"))
    for folder in ("cache", "kiln.td/cannot exist"):
        monkeypatch.setenv("TDGEN_CACHE_DIR", folder)
        shutil.rmtree("out")
        project.build()
        assert project.output() == expected


def test_no_cache_leaves_no_trace(project, monkeypatch):
    monkeypatch.setenv("TDGEN_CACHE_DIR", "cache")
    project.build("--no-cache")
    assert sorted(os.listdir()) == ["inc", "kiln.td", "out"]


def test_the_cache_is_bounded_and_spares_other_files(monkeypatch, tmp_path):
    others = [tmp_path / f"{folder:02x}/notes.txt" for folder in range(256)]
    for path in others:
        path.parent.mkdir()
        path.touch()
    monkeypatch.setattr("tdgen.build.cache.store._ENTRIES_PER_FOLDER", 2)
    cache = Cache(tmp_path)
    for number in range(700):
        cache.put(str(number), b"")
    assert len(list(tmp_path.glob("*/*.tdgen"))) <= 512
    assert all(path.exists() for path in others)


def test_old_bytecode_does_not_hide_a_change(project, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    project.build()
    times = {name: time for name, (_, time) in project.identities().items()}
    assert project.ops() == ["kiln.fire"]
    project.replace("kiln.td", '"fire"', '"burn"')
    project.build()
    for name, time in times.items():
        os.utime(Path("out", name), ns=(time, time))
    assert project.ops() == ["kiln.burn"]
