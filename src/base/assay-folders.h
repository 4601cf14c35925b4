#pragma once

#include <glib.h>

/* A folder that Assay is installed in, by its name in assay-config.h. An environment variable of
 * that name takes its place, which is how `meson devenv` runs the programs uninstalled. */
#define ASSAY_FOLDER(name) (g_getenv (#name) != NULL ? g_getenv (#name) : (name))

/* The path of a file or folder among the user's settings. It need not exist. */
char *assay_get_settings_path (const char *name);

/* Tells gettext where Assay's translations are. */
void assay_bind_translations (void);

/* For main(): the user's language and numbers. */
void assay_adopt_locale (void);
