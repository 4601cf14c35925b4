#pragma once

#include <glib.h>

/* APPLICATION/EXPERIMENT/TRIAL, or its first one or two parts. Within a part, \/ stands for a slash
 * and \\ for a backslash. */

#define ASSAY_LIBRARY_PREFIX "lib:"
/* In characters. A part that Assay makes up leaves room for a number after it. */
#define ASSAY_LONGEST_NAME 300
#define ASSAY_LONGEST_MADE_NAME 280

/* The file of the library. It need not exist. */
char *assay_library_get_path (void);

/* How many parts a name has. */
typedef enum
{
  ASSAY_DEPTH_LIBRARY,
  ASSAY_DEPTH_APPLICATION,
  ASSAY_DEPTH_EXPERIMENT,
  ASSAY_DEPTH_TRIAL,
} AssayDepth;

/* Always ASSAY_DEPTH_TRIAL + 1 entries, of which those past the name's end are NULL. @text may
 * start with the prefix. */
GStrv assay_library_name_split (const char *text, GError **error);

/* The first @depth parts, with the prefix. */
char *assay_library_name_join (char *const *parts, AssayDepth depth);

/* A part as it is stored: on one line, trimmed, and with accents composed. May be empty. */
char *assay_library_name_tidy (const char *part);
/* The same for one that Assay makes up, which is also shortened. */
char *assay_library_name_make_part (const char *text);

/* Whether it starts with the prefix, and is not the name of a file. */
gboolean assay_location_is_stored (const char *location);

/* A path made absolute, or a stored trial's name in its one spelling. */
char *assay_location_normalise (const char *location);

/* The last part of either, for people. */
char *assay_location_get_title (const char *location);

/* A normalised location as a file: or lib: URI, which settings and GFile carry unharmed. The second
 * gives NULL for any other URI. */
char *assay_location_to_uri (const char *location);
char *assay_location_from_uri (const char *uri);
