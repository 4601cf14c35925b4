translations = i18n.gettext(
  'assay',
  preset: 'glib',
  # Without line numbers or other comments, the template changes only where a text does.
  args: ['--keyword=assay_ngettext:1,2', '--add-comments=Translators', '--add-location=file'],
)
