# Free of MPI, so that it is built and tested everywhere.
shares_lib = static_library('assay-shares', 'assay-shares.c', dependencies: workspace_dep)

shares_dep = declare_dependency(
  link_with: shares_lib,
  include_directories: include_directories('.'),
  dependencies: workspace_dep,
)

mpi_dep = dependency('mpi', language: 'c', include_type: 'system', required: get_option('reduce'))
if mpi_dep.found()
  assay_reduce = executable(
    'assay-reduce',
    'main.c',
    dependencies: [shares_dep, mpi_dep, config_dep],
    install: true,
  )
  install_man(meson.project_source_root() / 'data' / 'man' / 'assay-reduce.1')
endif
