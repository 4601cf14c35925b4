#pragma once

#include <glib.h>

/* Collects the <attribute> elements of TAU's <metadata>, which text and XML profiles share. */

/* In a key, what stands between the name and the timer call that the entry belongs to. */
#define ASSAY_TAU_CONTEXT_MARK " @ "

/* The receiver may change both strings in place. */
typedef void (*AssayAttributeFunc) (char *key, char *value, gpointer data);

typedef struct _AssayTauAttributes AssayTauAttributes;

AssayTauAttributes *assay_tau_attributes_new (AssayAttributeFunc receive, gpointer data);
void assay_tau_attributes_free (AssayTauAttributes *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayTauAttributes, assay_tau_attributes_free)

/* Expat's handlers, for a parser that is inside <metadata>. */
void assay_tau_attributes_start (void *collector, const char *element, const char **attributes);
void assay_tau_attributes_text (void *collector, const char *text, int length);
void assay_tau_attributes_end (void *collector, const char *element);

/* Parses a <metadata> element that stands alone. What precedes a fault is still received. */
gboolean assay_tau_attributes_parse (const char *xml, gsize length, AssayAttributeFunc receive,
                                     gpointer data, GError **error);

/* TAU leaves control bytes in its XML, which no parser takes. Blanks them in place, and returns
 * the text as valid UTF-8. */
char *assay_tau_clean_xml (char *xml, gsize length);
