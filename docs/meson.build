# Laid out as in the source, so that the links between them hold.
doc_dir = get_option('datadir') / 'doc' / 'assay'
install_data('..' / 'README.md', '..' / 'LICENSE', install_dir: doc_dir)
install_subdir(
  '.',
  exclude_files: ['manual.css', 'meson.build'],
  install_dir: doc_dir / 'docs',
  strip_directory: true,
)

# What the window's Help opens.
if get_option('gui')
  manual = custom_target(
    output: 'html',
    depfile: 'html.d',
    command: [
      find_program('..' / 'build-aux' / 'make-manual'),
      find_program('cmark-gfm'),
      '@SOURCE_ROOT@',
      '@OUTPUT@',
      '@DEPFILE@',
    ],
    install: true,
    install_dir: doc_dir,
    install_tag: 'doc',
  )
endif
