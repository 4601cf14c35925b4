test(
  'shares',
  executable('test-shares', 'test-shares.c', 'runs.c', dependencies: [test_support_dep, shares_dep]),
  env: test_env,
  protocol: 'tap',
  suite: 'reduce',
  timeout: 120,
)

# The options that keep MPI on this machine are Open MPI's.
mpirun = find_program('mpirun.openmpi', 'orterun', required: false)
if mpi_dep.found() and mpirun.found()
  reduce_test_env = test_env
  reduce_test_env.set('ASSAY_REDUCE', assay_reduce.full_path())
  reduce_test_env.set('ASSAY_MPIRUN', mpirun.full_path())
  test(
    'reduce',
    executable('test-reduce', 'test-reduce.c', 'runs.c', dependencies: test_support_dep),
    depends: [assay_cli, assay_reduce],
    env: reduce_test_env,
    protocol: 'tap',
    suite: 'reduce',
    timeout: 300,
  )
endif
