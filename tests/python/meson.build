python_env = test_env
python_env.set('PYTHONDONTWRITEBYTECODE', '1')
python_env.set('REFERENCES', references)

foreach topic : ['analyses', 'examples', 'mistakes', 'surface', 'tables', 'types']
  test(
    'python-' + topic,
    python,
    args: ['-m', 'tap', 'test_' + topic],
    depends: [assay_cli, typelib, package_files],
    env: python_env,
    protocol: 'tap',
    suite: 'python',
    timeout: 240,
    workdir: meson.current_source_dir(),
  )
endforeach
