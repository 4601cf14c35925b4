rules_resource = gnome.compile_resources(
  'assay-rules-resource',
  'rules.gresource.xml',
  c_name: 'assay_rules',
)
