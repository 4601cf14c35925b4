icon_resources = gnome.compile_resources('assay-icons', 'icons.gresource.xml', c_name: 'assay_icons')

install_data(app_id + '.svg', install_dir: data_dir / 'icons/hicolor/scalable/apps')
install_data(app_id + '-symbolic.svg', install_dir: data_dir / 'icons/hicolor/symbolic/apps')
