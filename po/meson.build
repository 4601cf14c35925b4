i18n.gettext('assay', preset: 'glib', args: ['--keyword=assay_ngettext:1,2'])
