- id: nmtkit-check
  name: nmtkit check
  description: Fails if a translation would break the program. It installs nmtkit.
  entry: nmtkit check
  language: python
  pass_filenames: false
  files: &translations '(^|/)nmtkit\.toml$|\.(pot?|xlf|xliff|ts|xcstrings|json|arb|ya?ml|xml|properties|strings|mdx?|markdown|x?html?)$'

- id: nmtkit-check-installed
  name: nmtkit check
  description: The same, with the nmtkit that is on your PATH.
  entry: nmtkit check
  language: system
  pass_filenames: false
  files: *translations
