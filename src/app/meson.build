adwaita_dep = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)

app_deps = [adwaita_dep, charts_dep, formats_dep, workspace_dep, config_dep]

app_lib = static_library(
  'assay-app',
  'assay-application.c',
  'assay-balance-tab.c',
  'assay-bar.c',
  'assay-call-tree-page.c',
  'assay-causes-tab.c',
  'assay-chart-view.c',
  'assay-cluster-settings.c',
  'assay-compare-page.c',
  'assay-correlation-tab.c',
  'assay-counters-page.c',
  'assay-derive-dialog.c',
  'assay-details.c',
  'assay-dialogs.c',
  'assay-differences-page.c',
  'assay-document.c',
  'assay-events-page.c',
  'assay-explanation-page.c',
  'assay-export.c',
  'assay-heat-map-tab.c',
  'assay-installation.c',
  'assay-job.c',
  'assay-lineup-tab.c',
  'assay-metric-choice.c',
  'assay-model-dialog.c',
  'assay-page.c',
  'assay-panel.c',
  'assay-phases-tab.c',
  'assay-power-page.c',
  'assay-query-bar.c',
  'assay-recent.c',
  'assay-runs-popover.c',
  'assay-scaling-page.c',
  'assay-session.c',
  'assay-sidebar.c',
  'assay-speed-dialog.c',
  'assay-speed-entry.c',
  'assay-table-cells.c',
  'assay-table-model.c',
  'assay-table-view.c',
  'assay-threads-page.c',
  'assay-threads-tab.c',
  'assay-trial-row.c',
  'assay-user-events-page.c',
  'assay-welcome.c',
  'assay-widgets.c',
  'assay-window-actions.c',
  'assay-window-opening.c',
  'assay-window.c',
  icon_resources,
  ui_resources,
  dependencies: app_deps,
)

# Whole, because nothing refers to the resources: they register themselves.
app_dep = declare_dependency(
  link_whole: app_lib,
  include_directories: include_directories('.'),
  dependencies: app_deps,
)

assay_app = executable('assay', 'main.c', dependencies: app_dep, install: true)
