# These run the tfhush on your PATH over the whole repository, since an edit in one module can break
# another. They report only what HEAD did not have. A later --since in `args` takes its place.
- id: tfhush-lint
  name: tfhush lint
  description: Validate modules, and find lifecycle rules that do not do what they say.
  entry: tfhush lint --since HEAD
  language: system
  pass_filenames: false
  always_run: true
- id: tfhush-fix
  name: tfhush lint --fix
  description: The same, and repair what Terraform rejects or what changes no plan.
  entry: tfhush lint --fix --since HEAD
  language: system
  pass_filenames: false
  always_run: true
- id: tfhush-validate
  name: tfhush validate
  description: Validate modules with no init, provider or credentials.
  entry: tfhush validate --since HEAD
  language: system
  pass_filenames: false
  always_run: true
- id: tfhush-lint-all
  name: tfhush lint (all findings)
  description: Report old findings too, as `pre-commit run --all-files` in CI needs.
  entry: tfhush lint -r
  language: system
  pass_filenames: false
  always_run: true
- id: tfhush-diff
  name: tfhush diff
  description: Stop a commit that destroys or replaces something, or that Terraform will ignore.
  entry: tfhush diff -r
  args: [--fail-on, "destroy,replace,ignored"]
  language: system
  always_run: true # a deleted file or a template counts too
  pass_filenames: false
