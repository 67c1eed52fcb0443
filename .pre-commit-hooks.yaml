# Both hooks run the jobs in [tool.tdgen]. They always run, because any file may be an
# input, and a run with nothing to do is quick.
- id: tdgen
  name: tdgen
  description: Regenerate Python dialects from their TableGen definitions.
  entry: tdgen
  language: python
  pass_filenames: false
  always_run: true
- id: tdgen-check
  name: tdgen --check
  description: Fail if generated Python dialects are out of date.
  entry: tdgen --check
  language: python
  pass_filenames: false
  always_run: true
