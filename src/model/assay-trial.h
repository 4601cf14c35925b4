#pragma once

#include <glib-object.h>

#include "assay-profile.h"
#include "assay-series.h"
#include "assay-timeline.h"

/* The damage is metadata, so that it stays with whatever is stored or written from the trial. */
#define ASSAY_DAMAGE_KEY "Assay damage"

/* A function or region as a file defines it. Where it was called, @name is that of its event. */
typedef struct
{
  /* @group and @file are NULL where there is none. */
  const char *name, *group, *file;
  /* Tells apart two groups of one name; 0 for none. */
  guint32 group_id;
  AssayPurpose stated;
  /* Only the profile keeps it; 0 for none. */
  guint32 first_line;
} AssayFunctionDefinition;

/* What any file becomes. Immutable once loaded, so threads share it without locks. */
#define ASSAY_TYPE_TRIAL (assay_trial_get_type ())
G_DECLARE_FINAL_TYPE (AssayTrial, assay_trial, ASSAY, TRIAL, GObject)

const char *assay_trial_get_name (AssayTrial *self);
/* The name with as many of its folders as it takes to differ from @other's. */
char *assay_trial_get_name_apart_from (AssayTrial *self, AssayTrial *other);
/* The file, or for a run of many files their folder. */
const char *assay_trial_get_path (AssayTrial *self);
/* Where the original files are. For a stored copy that is not its path, and is NULL unless they are
 * known to be unchanged. */
const char *assay_trial_get_source (AssayTrial *self);
const char *assay_trial_get_format (AssayTrial *self);
/* AssayAttribute, sorted by key. */
const GArray *assay_trial_get_metadata (AssayTrial *self);
/* Its own value of @key, or else that of its first thread; or NULL. */
const char *assay_trial_look_up (AssayTrial *self, const char *key);
const GPtrArray *assay_trial_get_warnings (AssayTrial *self);
/* The first so many are about its file, and are stored with it. The others came after the seal. */
guint assay_trial_count_lasting_warnings (AssayTrial *self);
/* Why its figures are not those of a whole run: the first warning of damage. NULL for none. */
const char *assay_trial_get_damage (AssayTrial *self);
/* For a file that has no other place for them: the warnings that the trial was sealed with, as
 * metadata in @pool. Sealing turns such metadata back into warnings. */
GArray *assay_trial_make_warning_metadata (AssayTrial *self, GStringChunk *pool);

/* NULL for a trial that has none. */
const AssayProfile *assay_trial_get_profile (AssayTrial *self);
/* The series that the file holds; may be empty. */
const GPtrArray *assay_trial_get_series (AssayTrial *self);
/* Whether it was recorded as calls over time, even if no timeline was kept. */
gboolean assay_trial_is_event_trace (AssayTrial *self);
/* From its first event to its last, in microseconds; 0 if it is none. */
double assay_trial_get_events_duration (AssayTrial *self);
/* The same for a profile that was converted from such a trial, and has kept it; else 0. */
double assay_trial_get_stated_length (AssayTrial *self);
/* Whether it has either. */
gboolean assay_trial_has_length (AssayTrial *self);
/* NULL where none is kept. */
const AssayTimeline *assay_trial_get_timeline (AssayTrial *self);
/* Whether it is of sampled call stacks alone, as a recording or a pprof file is. Where the samples
 * have times it is also an event trace, and always has its timeline. */
gboolean assay_trial_is_sampled (AssayTrial *self);
/* Whether it is sampled without times, and so has no timeline, no length and no count of calls or
 * samples. */
gboolean assay_trial_is_untimed (AssayTrial *self);
/* What holds its samples and their source lines: the timeline, or for an untimed trial one that is
 * not to be shown. NULL for none. A call graph has its lines' costs in one too. There, a site
 * below a line is a callee, and its samples are what the line's calls cost. */
const AssayTimeline *assay_trial_get_samples (AssayTrial *self);
/* Whether it is an event trace of enters and leaves, which has files of its own for its threads,
 * and whose timeline is too large to store. */
gboolean assay_trial_is_trace_of_calls (AssayTrial *self);
/* Whether its threads are no peers, such as a shell and its commands, and so their values are added
 * up where those of others are averaged. That holds for call graphs, and for samples and
 * Chrome's traces that have no ranks. */
gboolean assay_trial_is_summed (AssayTrial *self);
/* Whether it is a trace of calls whose threads each have a task of their own, as a browser's or
 * PyTorch's do. They have no balance. It is summed, unless it has ranks. */
gboolean assay_trial_has_unlike_threads (AssayTrial *self);
/* Whether it is sampled, and its time is that on a processor. Any other time includes waiting. */
gboolean assay_trial_has_cpu_samples (AssayTrial *self);
/* Of a sampled trial with series: a counter trace that has just those. Else the trial itself. */
AssayTrial *assay_trial_get_counter_trace (AssayTrial *self);
/* AssayFunctionDefinition, in file order, whether called or not. Names can repeat. Empty for a
 * format without such definitions. */
const GArray *assay_trial_get_functions (AssayTrial *self);
/* The time that the series and a trace's events cover, in microseconds. The first event is at 0. */
void assay_trial_get_time_extent (AssayTrial *self, double *from, double *to);

/* For readers, before anyone else sees the trial. */
AssayTrial *assay_trial_new (const char *format);
void assay_trial_set_origin (AssayTrial *self, const char *path, const char *name);
/* After the origin, which it is otherwise. */
void assay_trial_set_source (AssayTrial *self, const char *path);
void assay_trial_add_metadata (AssayTrial *self, const char *key, const char *value);
void assay_trial_warn (AssayTrial *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* For a warning that measured data is lost, or that the recorded command failed. These are
 * listed first. Neither kind is listed twice. */
void assay_trial_warn_of_damage (AssayTrial *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* These join the warnings of parts that were read apart, and are not sealed. */
void assay_trial_add_warnings_of (AssayTrial *self, AssayTrial *part);
#define ASSAY_PACKED_WARNINGS_TYPE "(asuu)"
GVariant *assay_trial_pack_warnings (AssayTrial *self);
void assay_trial_add_packed_warnings (AssayTrial *self, GVariant *packed);
/* Listed however many there are already. */
void assay_trial_take_warning (AssayTrial *self, char *warning);
void assay_trial_take_profile (AssayTrial *self, AssayProfile *profile);
void assay_trial_take_series (AssayTrial *self, AssaySeries *series);
void assay_trial_add_function (AssayTrial *self, const AssayFunctionDefinition *function);
/* Makes it an event trace of @duration microseconds. Takes @timeline, which may be NULL. */
void assay_trial_take_events (AssayTrial *self, double duration, AssayTimeline *timeline);
/* Makes it an untimed trial. */
void assay_trial_take_samples (AssayTrial *self, AssayTimeline *samples);
void assay_trial_seal (AssayTrial *self);

/* What @make gives, which is kept with the trial for later calls unless it is NULL. */
gpointer assay_trial_keep (AssayTrial *trial, const char *key, gpointer (*make) (AssayTrial *),
                           GDestroyNotify free_kept);
