install_subdir('samples', install_dir: get_option('datadir') / 'assay')

presets_resource = gnome.compile_resources(
  'assay-presets-resource',
  'presets.gresource.xml',
  c_name: 'assay_presets',
)

schema_dir = get_option('datadir') / 'glib-2.0' / 'schemas'

if get_option('gui')
  install_data(app_id + '.gschema.xml', install_dir: schema_dir)
  compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

  desktop_file = i18n.merge_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop',
    type: 'desktop',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'applications',
  )
  gnome.post_install(glib_compile_schemas: true)
endif
