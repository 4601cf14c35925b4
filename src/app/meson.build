adwaita_dep = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DGTK_SOURCE_VERSION_MIN_REQUIRED=GTK_SOURCE_VERSION_5_6',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)

# Each folder sees the headers of those before it, and no others.
rooms = {
  'session': [
    'document',
    'installation',
    'job',
    'library-index',
    'loader',
    'rule-book',
    'session',
    'sides',
    'study',
    'work',
  ],
  'widgets': [
    'chart-view',
    'choice-list',
    'cluster-settings',
    'context-menu',
    'event-picker',
    'metric-choice',
    'panel',
    'parameter-bar',
    'query-bar',
    'recording-bar',
    'runs-popover',
    'side-choices',
    'source-margin',
    'speed-entry',
    'split',
    'table-cells',
    'table-columns',
    'table-model',
    'table-view',
    'toasts',
    'trial-row',
    'widgets',
  ],
  'dialogs': [
    'choosers',
    'derive-dialog',
    'dialogs',
    'model-dialog',
    'preferences',
    'record-dialog',
    'regroup-dialog',
    'shortcuts',
    'speed-dialog',
    'values-dialog',
  ],
  'library': [
    'add-dialog',
    'library-actions',
    'library-browser',
    'library-dialogs',
    'library-opening',
    'library-row',
    'library-tree',
    'name-fields',
  ],
  'pages': [
    'balance-tab',
    'call-tree-controls',
    'call-tree-history',
    'call-tree-page',
    'causes-tab',
    'compare-page',
    'correlation-tab',
    'counters-page',
    'details',
    'differences-page',
    'events-page',
    'evidence-links',
    'explanation-page',
    'finding-list',
    'findings-page',
    'functions-tab',
    'heat-map-tab',
    'lineup-tab',
    'messages-page',
    'overview-page',
    'page',
    'phases-tab',
    'power-page',
    'result-page',
    'scaling-page',
    'second-trial-page',
    'source-page',
    'source-pane',
    'study-page',
    'threads-page',
    'threads-tab',
    'timeline-page',
    'trend-page',
    'trials-page',
    'user-events-page',
    'waits-page',
  ],
  'window': [
    'application',
    'banner',
    'call-tree-actions',
    'event-links',
    'export',
    'help',
    'page-list',
    'page-switcher',
    'recent',
    'sidebar',
    'thread-links',
    'welcome',
    'window',
    'window-actions',
    'window-keys',
    'window-memory',
    'window-opening',
    'window-recording',
  ],
}

app_dep = declare_dependency(dependencies: [adwaita_dep, report_dep, record_dep, config_dep])
foreach room : ['session', 'widgets', 'dialogs', 'library', 'pages', 'window']
  sources = []
  foreach name : rooms[room]
    sources += room / 'assay-' + name + '.c'
  endforeach
  room_lib = static_library(
    'assay-app-' + room,
    sources,
    c_pch: '../pch/window.h',
    dependencies: app_dep.partial_dependency(compile_args: true, includes: true),
    include_directories: room,
  )
  app_dep = declare_dependency(link_with: room_lib, include_directories: room, dependencies: app_dep)
endforeach

# Whole, because nothing refers to the resources: they register themselves.
app_dep = declare_dependency(
  link_whole: static_library('assay-resources', icon_resources, ui_resources, dependencies: adwaita_dep),
  dependencies: app_dep,
)

assay_app = executable('assay', 'main.c', dependencies: app_dep, install: true)
