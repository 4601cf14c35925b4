test(
  'install',
  with_display,
  args: [python.full_path(), '-B', '-m', 'tap', 'test_install'],
  env: {'LANGUAGE': '', 'LC_ALL': 'C.UTF-8'},
  # The longest starts first.
  priority: 1,
  protocol: 'tap',
  suite: 'install',
  timeout: 900,
  workdir: meson.current_source_dir(),
)
