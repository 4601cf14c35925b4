bench_env = uninstalled_env
bench_env.set('ASSAY_CLI', assay_cli.full_path())
bench_env.set('BENCH_BUILD_FOLDER', meson.current_build_dir())
bench_env.set('REFERENCES', references)
bench_env.set('PYTHONDONTWRITEBYTECODE', '1')
bench_python = find_program('python3')
on_inputs = meson.current_source_dir() / 'inputs.py'

foreach topic : ['flame', 'frames', 'rules', 'threads']
  benchmark(
    topic,
    executable('bench-' + topic, 'bench-' + topic + '.c', dependencies: [charts_dep, rules_dep, formats_dep]),
    timeout: 0,
  )
endforeach

benchmark(
  'recording',
  executable('bench-recording', 'bench-recording.c', dependencies: model_dep),
  depends: assay_cli,
  env: bench_env,
  timeout: 0,
)

benchmark('perf', bench_python, args: files('bench_perf.py'), depends: assay_cli, env: bench_env, timeout: 0)

benchmark('scale', bench_python, args: files('bench_scale.py'), depends: assay_cli, env: bench_env, timeout: 0)

benchmark('studies', bench_python, args: files('bench_studies.py'), depends: assay_cli, env: bench_env, timeout: 0)

bench_tables = executable('bench-tables', 'bench-tables.c', dependencies: [analysis_dep, formats_dep])
benchmark(
  'tables',
  bench_python,
  args: [on_inputs, bench_tables, 'events', 'ppk'],
  env: bench_env,
  timeout: 0,
)

bench_timeline = executable('bench-timeline', 'bench-timeline.c', dependencies: [charts_dep, formats_dep])

if otf2_dep.found()
  make_large_otf2 = executable('make-large-otf2', 'make-large-otf2.c', dependencies: otf2_dep)
  benchmark(
    'timeline-waits',
    bench_python,
    args: [on_inputs, bench_timeline, 'otf2'],
    depends: make_large_otf2,
    env: bench_env,
    timeout: 0,
  )
  benchmark(
    'waits',
    bench_python,
    args: files('bench_waits.py'),
    depends: [assay_cli, make_large_otf2],
    env: bench_env,
    timeout: 0,
  )
endif

if not otf_dep.found()
  subdir_done()
endif

otf_programs = [
  executable('make-large-otf', 'make-large-otf.c', dependencies: otf_dep),
  executable('bench-libotf', 'bench-libotf.c', dependencies: [formats_dep, otf_dep]),
]

foreach topic : ['commands', 'growth']
  benchmark(
    topic,
    bench_python,
    args: files('bench_' + topic + '.py'),
    depends: [assay_cli, otf_programs],
    env: bench_env,
    timeout: 0,
  )
endforeach

benchmark(
  'timeline',
  bench_python,
  args: [on_inputs, bench_timeline, 'otf'],
  depends: otf_programs,
  env: bench_env,
  timeout: 0,
)

if get_option('gui')
  foreach topic, kinds : {'overview': ['million'], 'window': ['small', 'events', 'ppk', 'text', 'pec', 'otf']}
    program = executable(
      'bench-' + topic,
      'bench-' + topic + '.c',
      objects: window_test_objects.extract_objects('driver.c'),
      include_directories: '../app',
      dependencies: [app_dep, test_support_dep],
    )
    benchmark(
      topic,
      with_display,
      args: [bench_python.full_path(), on_inputs, program, kinds],
      depends: [compiled_schemas, otf_programs],
      env: bench_env,
      timeout: 0,
    )
  endforeach
endif
