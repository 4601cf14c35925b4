#pragma once

#include "assay-profile.h"

/* Fills a profile one thread at a time: begin, add cells, then end or abandon. Names must be
 * valid UTF-8; adding a name or a thread again returns the index that it already has. */
typedef struct _AssayProfileBuilder AssayProfileBuilder;

AssayProfileBuilder *assay_profile_builder_new (void);
/* With the metrics and threads of @model, and no cells. It borrows the functions, stacks, events
 * and groups, so none can be added, and @model has to outlive the new profile. */
AssayProfileBuilder *assay_profile_builder_new_like (const AssayProfile *model, GError **error);
void assay_profile_builder_free (AssayProfileBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayProfileBuilder, assay_profile_builder_free)

/* The profile under construction. Adding a cell may move its columns. */
AssayProfile *assay_profile_builder_peek (AssayProfileBuilder *builder);

/* These return -1, with an error, past a limit or out of memory. */
int assay_profile_builder_add_metric (AssayProfileBuilder *builder, const char *name,
                                      GError **error);
int assay_profile_builder_add_user_event (AssayProfileBuilder *builder, const char *name,
                                          GError **error);

void assay_profile_builder_state_unit (AssayProfileBuilder *builder, guint metric, AssayUnit unit);
/* Adds the metrics of @model, with their units, to a builder that has none. */
gboolean assay_profile_builder_copy_metrics (AssayProfileBuilder *builder,
                                             const AssayProfile *model, GError **error);
/* Adds a thread like @model, without its cells. */
AssayThread *assay_profile_builder_copy_thread (AssayProfileBuilder *builder,
                                                const AssayThread *model, GError **error);

/* Copies the strings of @like. NULL past a limit. */
const AssayFunction *assay_profile_builder_add_function (AssayProfileBuilder *builder,
                                                         const AssayFunction *like, GError **error);
guint32 assay_profile_builder_add_location (AssayProfileBuilder *builder, AssayLocation location);
/* The stack in which @parent has called a location; ASSAY_NO_INDEX on failure. */
guint32 assay_profile_builder_add_stack (AssayProfileBuilder *builder, guint32 parent,
                                         guint32 location, GError **error);

/* Once all functions are there: those of one name get their file, or else their module, after it.
 */
void assay_profile_builder_tell_functions_apart (AssayProfileBuilder *builder);

/* The event of a function's flat values, and that of a stack of two frames or more. */
guint assay_profile_builder_add_flat_event (AssayProfileBuilder *builder,
                                            const AssayFunction *function);
guint assay_profile_builder_add_path_event (AssayProfileBuilder *builder, guint32 stack);

/* The pointer holds until the next thread is added. */
AssayThread *assay_profile_builder_add_thread (AssayProfileBuilder *builder, AssayThreadId id,
                                               GError **error);
void assay_profile_builder_add_thread_metadata (AssayProfileBuilder *builder, AssayThread *thread,
                                                const char *key, const char *value);

void assay_profile_builder_add_to_group (AssayProfileBuilder *builder, guint event,
                                         const char *group);

/* A call path keeps its stored stack, and may now share its stack with another. */
void assay_profile_builder_move_event (AssayProfileBuilder *builder, guint event, guint32 stack);
/* Says that the file does not have this event. */
void assay_profile_builder_mark_added (AssayProfileBuilder *builder, guint event);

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
/* The same for a profile whose threads and columns the caller has filled itself. */
AssayProfile *assay_profile_builder_steal (AssayProfileBuilder *builder);
