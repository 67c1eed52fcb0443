import os

import pytest

JOB = """\
[[tool.tdgen.jobs]]
inputs = ["kiln.td"]
output = "out"
include-dirs = ["inc"]
"""


def test_every_job_runs_with_its_own_settings(project):
    project.add_gap()
    second = JOB.replace('"out"', '"cool"') + 'defines = ["COOL"]\ndepfile = "cool.d"\n'
    project.write("pyproject.toml", JOB + 'hooks = "kiln_hooks"\n' + second)
    done = project.tdgen()
    assert done.stderr.startswith("tdgen: kiln: 5 ops, 1 gap ")
    assert done.stderr.count("\n") == 1
    assert "kiln.cool" not in project.text()
    assert b"kiln.cool" in b"".join(project.output("cool").values())
    assert os.path.exists("cool.d")


def test_a_subfolder_gives_the_same_result(project):
    project.add_gap()
    project.write("pyproject.toml", JOB + 'hooks = ["kiln_hooks"]\n')
    project.tdgen()
    project.write("sub/base.td", "not TableGen")
    os.chdir("sub")
    assert project.tdgen("--check").returncode == 0


def test_settings_and_flags_are_followed(project):
    project.add_gap()
    project.write("pyproject.toml", JOB)
    assert project.tdgen().returncode == 0
    assert "up to date" in project.tdgen("--check").stderr
    assert "out of date" in project.tdgen("--check", "-DCOOL").stderr
    project.append("pyproject.toml", "strict = true\n")
    assert "--strict allows no gap" in project.tdgen().stderr


def test_a_failing_job_does_not_stop_the_others(project):
    project.write("pyproject.toml", JOB.replace("kiln.td", "missing.td") + JOB)
    done = project.tdgen()
    assert done.returncode == 1 and "missing.td" in done.stderr
    assert "kiln.fire" in project.text()


def test_two_jobs_cannot_share_a_package(project):
    project.write("pyproject.toml", JOB + JOB + 'defines = ["COOL"]\n')
    done = project.tdgen()
    assert done.returncode == 1
    assert done.stderr.startswith("tdgen: error: two jobs generate 'out/kiln'")


@pytest.mark.parametrize(
    ("text", "messages"),
    [
        (
            JOB + JOB + "stict = true\n",
            ["9:1: error: unknown key 'stict' in a tdgen job", "mean 'strict'?"],
        ),
        (JOB + "zzz = 1\n", ["5:1: error: unknown key 'zzz'", "keys are: inputs, "]),
        (
            JOB.replace("jobs", "job"),
            ["1:14: error: unknown key 'job' in [tool.tdgen]", "mean 'jobs'?"],
        ),
        (JOB + 'strict = "yes"\n', ["5:1: error: 'strict' must be true or false"]),
        (JOB + "defines = [1]\n", ["5:1: error: 'defines' must be a list of strings"]),
        (JOB + "depfile = []\n", ["5:1: error: 'depfile' must be a string"]),
        (JOB.replace("output", "#"), ["1:1: error: a tdgen job needs 'output'"]),
        (JOB + "strict = = 1\n", ["5:10: error: invalid TOML"]),
        (JOB + "defines = [", ["5:12: error: invalid TOML"]),
        ("[tool.tdgen]\n", ["1:1: error: [tool.tdgen] needs [[tool.tdgen.jobs]]"]),
        ("[tool.black]\n", ["1:1: error: no input file is given, and there is no"]),
    ],
)
def test_mistakes_are_located(project, text, messages):
    project.write("pyproject.toml", text)
    done = project.tdgen()
    assert done.returncode == 1
    assert done.stderr.startswith(f"pyproject.toml:{messages[0]}")
    assert messages[-1] in done.stderr
    assert not os.path.exists("out")


def test_jobs_side_by_side_give_what_each_gives_alone(project):
    job = '[[tool.tdgen.jobs]]\ninputs = "{}"\ninclude-dirs = "inc"\noutput = "out{}"\n'
    project.write("bad.td", "def broken")
    inputs = ["kiln.td", "kiln.td", "bad.td", "kiln.td", "kiln.td"]
    project.write("pyproject.toml", "".join(map(job.format, inputs, range(5))))
    done = project.tdgen()
    assert (done.returncode, done.stderr.count("bad.td:1:11: error:")) == (1, 1)
    project.build()
    assert all(project.output(f"out{n}") == project.output() for n in (0, 1, 3, 4))
