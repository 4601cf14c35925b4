rules_resource = gnome.compile_resources(
  'assay-rules-resource',
  'rules.gresource.xml',
  c_name: 'assay_rules',
)

# To read and to copy from. The programs have them compiled in.
install_subdir(
  '.',
  exclude_files: ['meson.build', 'rules.gresource.xml'],
  install_dir: data_dir / 'assay' / 'rules',
  strip_directory: true,
)
