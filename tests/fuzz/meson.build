fuzz_deps = [report_dep, workspace_dep]

# Every build compiles the entry point too, so that the compiler and the linter see it.
fuzz_targets = static_library('fuzz-targets', 'exercise.c', 'fuzzer.c', 'targets.c', dependencies: fuzz_deps)

test(
  'seeds',
  executable('test-seeds', 'test-seeds.c', link_with: fuzz_targets, dependencies: [test_support_dep, fuzz_deps]),
  env: test_env,
  protocol: 'tap',
  suite: 'fuzz',
  timeout: 240,
)

if get_option('fuzz')
  executable('fuzzer', link_whole: fuzz_targets, link_args: '-fsanitize=fuzzer', dependencies: fuzz_deps)
endif
