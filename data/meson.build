data_dir = get_option('datadir')
schema_dir = data_dir / 'glib-2.0' / 'schemas'

install_subdir('samples', install_dir: data_dir / 'assay')
if has_python
  install_subdir('examples', install_dir: data_dir / 'assay')
endif

presets_resource = gnome.compile_resources(
  'assay-presets-resource',
  'presets.gresource.xml',
  c_name: 'assay_presets',
)
activities_resource = gnome.compile_resources(
  'assay-activities-resource',
  'activities.gresource.xml',
  c_name: 'assay_activities',
)
# To read and to copy from. The programs have them compiled in.
install_data('activities.ini', 'presets.ini', install_dir: data_dir / 'assay')

completion_dir = data_dir / 'bash-completion' / 'completions'
install_data('completion.bash', rename: 'assay-cli', install_dir: completion_dir)

if get_option('gui')
  install_symlink('assay', pointing_to: 'assay-cli', install_dir: completion_dir)
  install_man('man' / 'assay.1')

  install_data(app_id + '.gschema.xml', install_dir: schema_dir)
  compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

  i18n.merge_file(
    # With the whole path, since a desktop hides a program that is not on its own PATH.
    input: configure_file(
      input: app_id + '.desktop.in',
      output: app_id + '.desktop.untranslated',
      configuration: {'PROGRAM': get_option('prefix') / get_option('bindir') / 'assay'},
    ),
    output: app_id + '.desktop',
    type: 'desktop',
    po_dir: '../po',
    install: true,
    install_dir: data_dir / 'applications',
  )

  i18n.merge_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml',
    po_dir: '../po',
    install: true,
    install_dir: data_dir / 'metainfo',
  )

  i18n.merge_file(
    input: app_id + '.mime.xml.in',
    output: app_id + '.xml',
    po_dir: '../po',
    install: true,
    install_dir: data_dir / 'mime' / 'packages',
  )

  gnome.post_install(
    glib_compile_schemas: true,
    gtk_update_icon_cache: true,
    update_desktop_database: true,
    update_mime_database: true,
  )
endif
