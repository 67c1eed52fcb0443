"""The build's guarantees for every kind of output."""

import pytest

RULES = """\
include "kiln.td"
include "mlir/IR/PatternBase.td"
def Quench : Pattern<(Kiln_FireOp), []>;
"""
PASSES = 'include "mlir/Pass/PassBase.td"\ndef Tidy : Pass<"tidy">;\n'


@pytest.fixture
def run(project):
    project.write("KilnRules.td", RULES)
    project.write("Passes.td", PASSES)
    return lambda line: project.tdgen(*line.split(), "-I", "inc", "-o", "out")


def test_each_kind_writes_its_files(project, run):
    done = run(
        "kiln.td KilnRules.td Passes.td --emit python,docs --emit passes,patterns"
    )
    assert "kiln, passes, kiln_rules: 1 op, 1 pass, 1 rule, 0 gaps" in done.stderr
    top = {name for name in project.output() if "/" not in name}
    assert top == {
        ".tdgen-files",
        "__init__.py",
        "kiln.md",
        "kiln_rules.py",
        "passes.py",
        "passes.md",
    }


def test_an_unknown_kind_is_bad_usage(run):
    done = run("kiln.td --emit rust")
    assert done.returncode == 2
    assert "'rust' is none of python, docs, passes, patterns" in done.stderr


def test_what_is_passed_over_is_named(project, run):
    done = run("Passes.td")
    assert done.returncode == 1
    assert (
        "Passes.td:2:5: note: this pass, and any other, is written only by --emit passes"
        in done.stderr
    )
    project.append("kiln.td", RULES.partition("\n")[2])
    done = run("kiln.td")
    assert done.returncode == 0
    assert "is written only by --emit patterns" in done.stderr


def test_check_and_depfiles_follow_a_file_of_rules(project, run):
    assert run("KilnRules.td --emit patterns -d rules.d").returncode == 0
    rule = (project.root / "rules.d").read_text()
    assert rule.startswith("out/kiln_rules.py:") and "inc/base.td" in rule
    assert run("KilnRules.td --emit patterns --check").returncode == 0
    project.replace("KilnRules.td", "Quench", "Douse")
    done = run("KilnRules.td --emit patterns --check")
    assert (done.returncode, "+class Douse" in done.stdout) == (1, True)


def test_the_module_goes_with_the_last_rule(project, run):
    run("kiln.td KilnRules.td --emit python,patterns")
    project.write("KilnRules.td", 'include "kiln.td"\n')
    assert "1 removed" in run("kiln.td KilnRules.td --emit python,patterns").stderr
    assert "kiln_rules.py" not in project.output()


def test_a_page_that_someone_wrote_is_not_overwritten(project, run):
    project.write("out/kiln.md", "# My notes\n")
    assert "'out/kiln.md' was not written by tdgen" in run("kiln.td --emit docs").stderr


def test_jobs_name_their_kinds(project, run):
    job = (
        '[[tool.tdgen.jobs]]\ninputs = "Passes.td"\noutput = "out"\nemit = ["passes"]\n'
    )
    project.write("pyproject.toml", job)
    assert project.tdgen().returncode == 0
    assert "passes.py" in project.output()
    project.replace("pyproject.toml", '["passes"]', '["pass"]')
    assert (
        "pyproject.toml:4:1: error: 'emit': 'pass' is none of" in project.tdgen().stderr
    )


def test_two_dialects_that_want_one_folder_write_nothing(project, run):
    for name in ("a-b", "a_b"):
        project.write(
            f"{name}.td",
            f'include "mlir/IR/OpBase.td"\ndef D : Dialect {{ let name = "{name}"; }}',
        )
    done = run("a-b.td a_b.td")
    assert (
        "the dialect 'a-b' and the dialect 'a_b' both need the name 'out/a_b'"
        in done.stderr
    )
    assert not (project.root / "out").exists()


def test_files_of_one_name_each_keep_a_module(project, run):
    for name in ("wash", "dry", "fold"):
        project.write(f"{name}/Transforms/Passes.td", PASSES.replace("tidy", name))
    run("wash/Transforms/Passes.td --emit passes")
    done = run("dry/Transforms/Passes.td fold/Transforms/Passes.td --emit passes")
    assert "gives 'dry_passes', as 'passes' is another file's" in done.stderr
    files = project.output()
    for module, name in (("", b"wash"), ("dry_", b"dry"), ("fold_", b"fold")):
        assert b'"%s"' % name in files[f"{module}passes.py"]
    project.write("dry/Transforms/Passes.td", 'include "kiln.td"\n')
    run("dry/Transforms/Passes.td kiln.td --emit passes,python")
    assert files.keys() - project.output().keys() == {"dry_passes.py"}


def test_a_file_that_has_moved_keeps_its_module(project, run):
    run("Passes.td --emit passes")
    (project.root / "Passes.td").rename(project.root / "inc/Passes.td")
    run("inc/Passes.td --emit passes")
    assert [name for name in project.output() if "passes" in name] == ["passes.py"]
