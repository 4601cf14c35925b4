# None is under test, and a sanitizer's own work would count as the command's.
plain = ['b_sanitize=none']
record_aids = [
  executable('workload', 'workload.c', dependencies: dependency('threads'), override_options: plain),
  executable(
    'known-shares',
    '../sampling/workload.c',
    c_args: ['-O2', '-g', '-fomit-frame-pointer', '-U_GNU_SOURCE'],
    dependencies: dependency('threads'),
    override_options: plain + ['b_lto=false', 'warning_level=0'],
  ),
  shared_module('fake-counters', 'fake-counters.c', dependencies: dependency('dl'), override_options: plain),
]

# The options that keep MPI on this machine are Open MPI's.
mpirun = find_program('mpirun.openmpi', 'orterun', required: false)
if mpi_dep.found() and mpirun.found()
  test_env.set('ASSAY_MPIRUN', mpirun.full_path())
  test_env.set('ASSAY_REDUCE', assay_reduce.full_path())
  record_aids += [
    assay_reduce,
    executable('imbalance', 'imbalance.c', dependencies: mpi_dep, override_options: plain),
  ]
endif
