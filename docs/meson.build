# Laid out as in the source, so that the links between them hold.
doc_dir = get_option('datadir') / 'doc' / 'assay'
install_data('..' / 'README.md', '..' / 'LICENSE', install_dir: doc_dir)
install_subdir('.', exclude_files: 'meson.build', install_dir: doc_dir / 'docs', strip_directory: true)
