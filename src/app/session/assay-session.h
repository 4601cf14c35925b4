#pragma once

#include <gtk/gtk.h>

#include "assay-library-index.h"
#include "assay-rule-book.h"
#include "assay-sides.h"

/* The open trials, which of them are selected, and which are compared.
 *
 * Signals: "changed" after any of that; "opened" with the document when one has loaded for the
 * first time; "failed" with a GError; "passed-over" with a GPtrArray of remarks on the runs of a
 * folder that cannot be read; "settings-changed" with the document that has emitted that.
 */
#define ASSAY_TYPE_SESSION (assay_session_get_type ())
G_DECLARE_FINAL_TYPE (AssaySession, assay_session, ASSAY, SESSION, GObject)

/* Of AssayDocument. */
GtkSelectionModel *assay_session_get_selection (AssaySession *self);

/* The first that is selected, which may still be loading; NULL with nothing open. */
AssayDocument *assay_session_get_current (AssaySession *self);
void assay_session_select (AssaySession *self, AssayDocument *document);
void assay_session_select_several (AssaySession *self, const GPtrArray *documents);

/* The documents that have loaded, which the array does not own. */
GPtrArray *assay_session_list_loaded (AssaySession *self);
/* The same, of those that are selected. */
GPtrArray *assay_session_list_selected (AssaySession *self);
/* The same, of the runs to scale: the selected profiles, or if those are too few, all that are of
 * the current one's program. Empty where they make no series. */
GPtrArray *assay_session_list_series (AssaySession *self);
gboolean assay_session_is_loading (AssaySession *self);
/* Calls @func once no trial is loading, which may be at once, unless the object @owner has gone.
 * Takes a floating @data. */
typedef void (*AssayLoadedFunc) (gpointer owner, GVariant *data);
void assay_session_when_loaded (AssaySession *self, gpointer owner, AssayLoadedFunc func,
                                GVariant *data);

/* By its normalised location; NULL if it is not open. */
AssayDocument *assay_session_find (AssaySession *self, const char *path);
/* Starts loading a file or a stored trial, or finds the document that has it open, which
 * then loads what has changed. The document of a folder of runs gives way to theirs. */
AssayDocument *assay_session_open (AssaySession *self, const char *path);
/* The same, with neither "opened" nor "failed" for it. A failure gives "missed" with the document.
 */
AssayDocument *assay_session_open_quietly (AssaySession *self, const char *path);
void assay_session_close (AssaySession *self, AssayDocument *document);
void assay_session_close_all (AssaySession *self);
/* Stops a load; a document that has no trial yet is closed. */
void assay_session_cancel (AssaySession *self, AssayDocument *document);

/* The trials that are selected, in two halves; else those chosen last if the current one is among
 * them; else the current one and its nearest neighbour of the same program, or else of the same
 * kind. Both sides are empty where there is nothing to compare. */
AssaySides assay_session_get_sides (AssaySession *self);
void assay_session_choose_sides (AssaySession *self, const AssaySides *sides);

/* Makes @document the current one, and A and B two sets of its threads, as
 * assay_view_split_threads() takes them. There are then no sides of runs, until @lists is NULL. */
void assay_session_compare_threads (AssaySession *self, AssayDocument *document,
                                    const char *const *lists);

/* The first run of each side, which stands for it; or twice the one whose threads are compared. */
gboolean assay_session_get_pair (AssaySession *self, AssayDocument **a, AssayDocument **b);
void assay_session_swap (AssaySession *self);

AssayLibraryIndex *assay_session_get_library (AssaySession *self);
AssayRuleBook *assay_session_get_rule_book (AssaySession *self);

/* Every document has these. */
AssayDefinitions *assay_session_get_definitions (AssaySession *self);
/* Reads the saved formulas again. */
gboolean assay_session_load_formulas (AssaySession *self, GError **error);
void assay_session_set_power_model (AssaySession *self, const AssayPowerModel *model);
