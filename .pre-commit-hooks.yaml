# These run the tfhush on your PATH. A file stands for its module.
- id: tfhush-lint
  name: tfhush lint
  description: Validate modules, and find lifecycle rules that do not do what they say.
  entry: tfhush lint
  language: system
  files: \.(tf|tofu)(\.json)?$
  exclude: (^|/)\.terraform/
  require_serial: true
- id: tfhush-fix
  name: tfhush lint --fix
  description: The same, and repair what Terraform rejects or what changes no plan.
  entry: tfhush lint --fix
  language: system
  files: \.(tf|tofu)(\.json)?$
  exclude: (^|/)\.terraform/
  require_serial: true
- id: tfhush-validate
  name: tfhush validate
  description: Validate modules with no init, provider or credentials.
  entry: tfhush validate
  language: system
  files: \.(tf|tofu)(\.json)?$
  exclude: (^|/)\.terraform/
  require_serial: true
