#pragma once

#include "assay-profile.h"

/* Fills a profile one thread at a time: begin, add cells, then end or abandon. Names must be
 * valid UTF-8; adding a name or a thread again returns the index that it already has. */
typedef struct _AssayProfileBuilder AssayProfileBuilder;

AssayProfileBuilder *assay_profile_builder_new (void);
/* With the events, metrics, groups and threads of @model at the same indexes, and no cells. No two
 * of its events may have one name. */
AssayProfileBuilder *assay_profile_builder_new_like (const AssayProfile *model, GError **error);
void assay_profile_builder_free (AssayProfileBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayProfileBuilder, assay_profile_builder_free)

/* The profile under construction. Adding a cell may move its columns. */
AssayProfile *assay_profile_builder_peek (AssayProfileBuilder *builder);

/* These return -1, with an error, past a limit or out of memory. */
int assay_profile_builder_add_metric (AssayProfileBuilder *builder, const char *name,
                                      GError **error);
int assay_profile_builder_add_event (AssayProfileBuilder *builder, const char *name,
                                     GError **error);
int assay_profile_builder_add_user_event (AssayProfileBuilder *builder, const char *name,
                                          GError **error);

/* The pointer holds until the next thread is added. */
AssayThread *assay_profile_builder_add_thread (AssayProfileBuilder *builder, AssayThreadId id,
                                               GError **error);
void assay_profile_builder_add_thread_metadata (AssayProfileBuilder *builder, AssayThread *thread,
                                                const char *key, const char *value);

void assay_profile_builder_add_to_group (AssayProfileBuilder *builder, guint event,
                                         const char *group);

/* The event keeps its stored name, and may now share its name with another. */
void assay_profile_builder_rename_event (AssayProfileBuilder *builder, guint event,
                                         const char *name);

/* Makes room, if it can, for the threads still to come to be like the @n_done so far. */
void assay_profile_builder_expect (AssayProfileBuilder *builder, gsize n_done, gsize n_in_all);

/* Starts a new set of cells. Until it is ended the threads keep what they had. */
void assay_profile_builder_begin_cells (AssayProfileBuilder *builder);

/* Copies the cells that @thread already has into the open set. */
gboolean assay_profile_builder_copy_cells (AssayProfileBuilder *builder, const AssayThread *thread,
                                           GError **error);

/* The open set's cell for the event, added with zeros if it is new; ASSAY_NO_CELL and NULL
 * when out of memory. */
gsize assay_profile_builder_cell (AssayProfileBuilder *builder, guint event, GError **error);
AssayUserCell *assay_profile_builder_user_cell (AssayProfileBuilder *builder, guint user_event,
                                                GError **error);

/* Makes the open set the thread's cells, in place of any that it had. */
void assay_profile_builder_end_cells (AssayProfileBuilder *builder, AssayThread *thread);

/* Adds the threads of @part, which has the same metrics, with all that they name. */
gboolean assay_profile_builder_add_threads_of (AssayProfileBuilder *builder,
                                               const AssayProfile *part, GError **error);

/* For a file that was cut off: a thread whose cells never came would lower every mean. */
void assay_profile_builder_drop_threads_without_data (AssayProfileBuilder *builder);

/* Hands over the profile. After this the builder can only be freed. */
AssayProfile *assay_profile_builder_finish (AssayProfileBuilder *builder);
