test(
  'shares',
  executable('test-shares', 'test-shares.c', 'runs.c', dependencies: [test_support_dep, shares_dep]),
  env: test_env,
  protocol: 'tap',
  suite: 'reduce',
  timeout: 120,
)

if mpi_dep.found() and mpirun.found()
  test(
    'reduce',
    executable('test-reduce', 'test-reduce.c', 'runs.c', dependencies: test_support_dep),
    depends: [assay_cli, assay_reduce],
    env: test_env,
    protocol: 'tap',
    suite: 'reduce',
    timeout: 300,
  )
endif
