ui_resources = gnome.compile_resources('assay-ui', 'ui.gresource.xml', c_name: 'assay_ui')
