test(
  'result',
  executable('test-result', 'test-result.c', dependencies: [test_support_dep, queries_dep]),
  env: test_env,
  protocol: 'tap',
  suite: 'queries',
  timeout: 240,
)

# The fronts once more, with one more entry in the list of analyses.
configure_file(
  input: analysis_ids,
  output: '@BASENAME@',
  configuration: {'EACH': each_analysis + ' DO (most_called)'},
)
longer_list = declare_dependency(
  link_whole: static_library('longer-list', analysis_list, 'most-called.c', dependencies: queries_dep),
)

if not has_python
  subdir_done()
endif

longer_cli = executable('assay-cli', link_whole: cli_lib, dependencies: longer_list)
longer_api = shared_library(
  'assay-' + api_version,
  link_whole: api_lib,
  dependencies: longer_list,
  soversion: 0,
)
longer_writer = executable('write-methods', write_methods_source, dependencies: [longer_list, queries_dep])
subdir('assay')

test_support = meson.project_source_root() / 'tests' / 'python'

fronts_env = python_env
fronts_env.append('PYTHONPATH', test_support)
fronts_env.set('ASSAY_HAS_OTF', otf_dep.found().to_string())

longer_env = python_env
longer_env.set('ASSAY_CLI', longer_cli.full_path())
longer_env.set('ASSAY_LIBRARY_DIR', meson.current_build_dir())
longer_env.set('PYTHONPATH', meson.current_build_dir(), test_support)

foreach topic, env : {'fronts': fronts_env, 'new_analysis': longer_env}
  test(
    topic,
    python,
    args: ['-m', 'tap', 'test_' + topic],
    depends: [assay_cli, typelib, package_files, longer_cli, longer_api, longer_package],
    env: env,
    protocol: 'tap',
    suite: ['queries', 'python'],
    timeout: 240,
    workdir: meson.current_source_dir(),
  )
endforeach
