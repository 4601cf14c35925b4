icon_resources = gnome.compile_resources('assay-icons', 'icons.gresource.xml', c_name: 'assay_icons')

install_data(app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
