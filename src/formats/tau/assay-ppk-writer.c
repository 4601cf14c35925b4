#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-deflater.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-meaning.h"
#include "assay-number-text.h"
#include "assay-ppk-names.h"
#include "assay-ppk.h"
#include "assay-stillness.h"

#define OLDEST_READER 1
#define FLUSH_SIZE (256 << 10)

typedef struct
{
  AssayTrial *trial;
  const AssayProfile *profile;
  GString *out;
  AssayDeflater *deflater;
  GCancellable *cancellable;

  /* From the profile's indexes to the file's, which leave out what a reader added; -1 for those. */
  int *events, *groups;
  guint n_events, n_groups;
  int mpi_group;
  /* NULL where the profile's own will do. */
  AssayPpkNames *names;

  gboolean cut_name, cut_metadata, dropped_timestamp, dropped_paths, changed_count;
} Writer;

/* Most of a file is numbers, and a call of g_string_append_len() for each would take longer than
 * deflating them. */
static inline void
put_bytes (GString *out, const void *bytes, gsize size)
{
  if (out->len + size >= out->allocated_len)
    g_string_set_size (out, out->len + size);
  else
    out->len += size;
  memcpy (out->str + out->len - size, bytes, size);
}

static void
put_int (GString *out, gint64 value)
{
  guint32 bytes = GUINT32_TO_BE ((guint32) value);

  put_bytes (out, &bytes, sizeof bytes);
}

/* Fills in a number whose place was kept at @position. */
static void
patch_int (GString *out, gsize position, gsize value)
{
  guint32 bytes = GUINT32_TO_BE ((guint32) value);

  memcpy (out->str + position, &bytes, sizeof bytes);
}

static gsize
reserve_int (GString *out)
{
  put_int (out, 0);
  return out->len - sizeof (guint32);
}

static void
put_double (GString *out, double value)
{
  guint64 bytes;

  memcpy (&bytes, &value, sizeof bytes);
  bytes = GUINT64_TO_BE (bytes);
  put_bytes (out, &bytes, sizeof bytes);
}

/* In Java's modified UTF-8, where a character above U+FFFF is two surrogates. Appends at most
 * @limit bytes, in whole characters, and returns whether all of @text fitted. */
static gboolean
encode_string (GString *out, const char *text, gsize limit)
{
  gsize start = out->len;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);
      gsize before = out->len;

      if (character > 0xFFFF)
        {
          g_string_append_unichar (out, 0xD800 | (character - 0x10000) >> 10);
          character = 0xDC00 | (character & 0x3FF);
        }
      g_string_append_unichar (out, character);
      if (out->len - start > limit)
        {
          g_string_truncate (out, before);
          return FALSE;
        }
    }
  return TRUE;
}

static void
put_string (GString *out, const char *text, gboolean *was_cut)
{
  gsize start = g_string_append_len (out, "\0\0", 2)->len;

  *was_cut |= !encode_string (out, text, G_MAXUINT16);
  out->str[start - 2] = (char) ((out->len - start) >> 8);
  out->str[start - 1] = (char) (out->len - start);
}

static void
put_thread_id (GString *out, const AssayThreadId *id)
{
  put_int (out, id->node);
  put_int (out, id->context);
  put_int (out, id->thread);
}

static void
put_metadata (Writer *self, const GArray *metadata, const AssayThread *thread)
{
  gsize count_at = reserve_int (self->out), count = 0;

  for (guint i = 0; metadata != NULL && i < metadata->len; i++)
    {
      const AssayAttribute *attribute = &g_array_index (metadata, AssayAttribute, i);

      /* ParaProf refuses the whole file over this one. */
      if (thread != NULL && g_str_equal (attribute->key, "Starting Timestamp")
          && !g_ascii_string_to_signed (attribute->value, 10, G_MININT64, G_MAXINT64, NULL, NULL))
        {
          self->dropped_timestamp = TRUE;
          continue;
        }
      put_string (self->out, attribute->key, &self->cut_metadata);
      put_string (self->out,
                  self->dropped_paths && g_str_equal (attribute->key, ASSAY_STACKS_KEY)
                      ? ASSAY_STACKS_CUT
                      : attribute->value,
                  &self->cut_metadata);
      count++;
    }
  if (thread != NULL && thread->between_calls > 0 && !assay_trial_is_sampled (self->trial))
    {
      char time[G_ASCII_DTOSTR_BUF_SIZE];

      put_string (self->out, ASSAY_PPK_BETWEEN_CALLS_KEY, &self->cut_metadata);
      put_string (self->out, assay_number_to_ascii (time, thread->between_calls),
                  &self->cut_metadata);
      count++;
    }
  patch_int (self->out, count_at, count);
}

/* What tells the reader how to take the timers that samples and traces become. */
static void
note_origin (AssayTrial *trial, GArray **metadata, GStringChunk *pool)
{
  gboolean is_sampled = assay_trial_is_sampled (trial);
  const AssayTimeline *timeline = assay_trial_get_timeline (trial);
  double length = assay_trial_get_events_duration (trial);
  double still = is_sampled && timeline != NULL
                     ? assay_timeline_measure_stillness (timeline, NULL, 0, length).still
                     : NAN;
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (is_sampled && assay_metadata_lookup (*metadata, ASSAY_SAMPLED_KEY) == NULL)
    assay_metadata_append (metadata, pool, ASSAY_SAMPLED_KEY,
                           assay_profile_metric (assay_trial_get_profile (trial), 0)->name);
  if (is_sampled && assay_metadata_lookup (*metadata, ASSAY_SAMPLED_THREADS_KEY) == NULL)
    assay_metadata_append (metadata, pool, ASSAY_SAMPLED_THREADS_KEY,
                           assay_trial_is_summed (trial) ? ASSAY_SAMPLED_THREADS_SUMMED
                                                         : ASSAY_SAMPLED_THREADS_RANKS);
  if (assay_trial_is_event_trace (trial) && (is_sampled || assay_trial_has_unlike_threads (trial)))
    assay_metadata_append (metadata, pool, ASSAY_LENGTH_KEY, assay_number_to_ascii (text, length));
  if (!isnan (still))
    assay_metadata_append (metadata, pool, ASSAY_STILL_KEY, assay_number_to_ascii (text, still));
}

static void
note_stated_purposes (const Writer *self, GArray **metadata, GStringChunk *pool)
{
  GString *lists[ASSAY_N_PURPOSES] = { NULL };

  for (guint i = 0; i < self->profile->functions->len; i++)
    {
      const AssayFunction *function = self->profile->functions->pdata[i];
      GString **list = &lists[function->stated];

      if (function->stated == ASSAY_PURPOSE_WORK || function->event == ASSAY_NO_INDEX
          || self->events[function->event] < 0)
        continue;
      if (*list == NULL)
        *list = g_string_new (NULL);
      /* A list that is cut within a number would name another event. */
      if ((*list)->len < G_MAXUINT16 - sizeof " 4294967295")
        g_string_append_printf (*list, " %d", self->events[function->event]);
    }
  for (AssayPurpose purpose = 0; purpose < ASSAY_N_PURPOSES; purpose++)
    if (lists[purpose] != NULL)
      {
        g_autofree char *list = g_string_free (lists[purpose], FALSE);
        g_autofree char *key =
            g_strconcat (ASSAY_PPK_STATED_KEY_PREFIX, assay_purpose_get_id (purpose), NULL);

        assay_metadata_append (metadata, pool, key, list + 1);
      }
}

static void
put_header (Writer *self)
{
  const AssayProfile *profile = self->profile;
  const GArray *own = assay_trial_get_metadata (self->trial);
  g_autoptr (GStringChunk) pool = g_string_chunk_new (1024);
  g_autoptr (GArray) metadata = assay_trial_make_warning_metadata (self->trial, pool);
  gsize size_at;

  g_string_append_len (self->out, ASSAY_PPK_MAGIC, ASSAY_PPK_MAGIC_SIZE);
  put_int (self->out, ASSAY_PPK_VERSION);
  put_int (self->out, OLDEST_READER);
  size_at = reserve_int (self->out);
  put_int (self->out, 0);
  g_array_prepend_vals (metadata, own->data, own->len);
  assay_profile_note_units (profile, &metadata, pool);
  note_origin (self->trial, &metadata, pool);
  note_stated_purposes (self, &metadata, pool);
  put_metadata (self, metadata, NULL);
  put_int (self->out, profile->threads->len);
  for (guint i = 0; i < profile->threads->len; i++)
    {
      put_thread_id (self->out, &assay_profile_thread (profile, i)->id);
      put_metadata (self, assay_profile_thread (profile, i)->metadata,
                    assay_profile_thread (profile, i));
    }
  patch_int (self->out, size_at, self->out->len - size_at - sizeof (guint32));
}

/* Sampled functions come back as timers, whose callers say nothing of them. So those that run
 * within MPI join its group. */
static gboolean
joins_mpi (const Writer *self, const AssayEvent *event)
{
  /* What assay-reduce has joined keeps only the key. */
  return event->function->kind == ASSAY_EVENT_SAMPLE
         && event->function->activity == ASSAY_ACTIVITY_MPI
         && (assay_trial_is_sampled (self->trial)
             || assay_metadata_lookup (assay_trial_get_metadata (self->trial), ASSAY_SAMPLED_KEY)
                    != NULL);
}

/* Only groups with members are listed: ParaProf fails on an empty TAU_PHASE. */
static void
put_groups (Writer *self)
{
  const AssayProfile *profile = self->profile;
  gsize count_at = reserve_int (self->out);

  for (guint i = 0; i < profile->groups->len; i++)
    self->groups[i] = -1;
  self->mpi_group = -1;
  for (guint i = 0; i < profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      if (self->mpi_group < 0 && joins_mpi (self, event))
        {
          self->mpi_group = (int) self->n_groups++;
          put_string (self->out, "MPI", &self->cut_name);
        }
      for (const GSList *link = self->events[i] >= 0 ? event->groups : NULL; link != NULL;
           link = link->next)
        {
          guint group = GPOINTER_TO_UINT (link->data);

          if (self->groups[group] < 0)
            {
              self->groups[group] = (int) self->n_groups++;
              put_string (self->out, g_ptr_array_index (profile->groups, group), &self->cut_name);
            }
        }
    }
  patch_int (self->out, count_at, self->n_groups);
}

static gboolean
flush (Writer *self, gboolean is_last, GError **error)
{
  if (self->out->len < FLUSH_SIZE && !is_last)
    return TRUE;
  if (!assay_deflater_write (self->deflater, self->out->str, self->out->len, is_last,
                             self->cancellable, error))
    return FALSE;
  g_string_truncate (self->out, 0);
  return TRUE;
}

/* The paths that Assay made of a trace's stacks can be left out, since the flat events stay whole.
 */
static void
choose_events (Writer *self)
{
  const AssayProfile *profile = self->profile;
  g_autofree gsize *sizes = self->names != NULL ? assay_ppk_names_measure_stacks (self->names)
                                                : assay_profile_measure_stacks (profile);

  for (guint i = 0; i < profile->events->len; i++)
    {
      guint32 stack = assay_profile_event (profile, i)->stored_stack;
      gboolean is_too_long =
          stack != ASSAY_NO_INDEX && profile->is_from_stacks && sizes[stack] > G_MAXUINT16;

      self->events[i] = stack != ASSAY_NO_INDEX && !is_too_long ? (int) self->n_events++ : -1;
      self->dropped_paths |= is_too_long;
    }
}

/* Under the names they were read by: the ones that sample summaries give them can collide. */
static gboolean
put_events (Writer *self, GError **error)
{
  put_int (self->out, self->n_events);
  for (guint i = 0; i < self->profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (self->profile, i);
      g_autofree char *path = NULL;

      if (self->events[i] < 0)
        continue;
      if (self->names != NULL)
        path = assay_ppk_names_spell (self->names, event);
      else if (assay_event_is_path (event))
        path = assay_profile_spell_stack (self->profile, event->stored_stack);
      put_string (self->out, path != NULL ? path : event->function->name, &self->cut_name);
      put_int (self->out, g_slist_length (event->groups) + joins_mpi (self, event));
      if (joins_mpi (self, event))
        put_int (self->out, self->mpi_group);
      for (const GSList *link = event->groups; link != NULL; link = link->next)
        put_int (self->out, self->groups[GPOINTER_TO_UINT (link->data)]);
      if (!flush (self, FALSE, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
put_names (Writer *self, GError **error)
{
  const AssayProfile *profile = self->profile;

  put_int (self->out, profile->metrics->len);
  for (guint i = 0; i < profile->metrics->len; i++)
    put_string (self->out, assay_profile_metric (profile, i)->name, &self->cut_name);
  put_groups (self);
  if (!put_events (self, error))
    return FALSE;
  put_int (self->out, profile->user_events->len);
  for (guint i = 0; i < profile->user_events->len; i++)
    put_string (self->out, g_ptr_array_index (profile->user_events, i), &self->cut_name);
  /* Cutting a name could make two events one. */
  return !self->cut_name
         || assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                        _ ("A name is longer than the 65,535 bytes that the format allows"));
}

static void
put_cells (Writer *self, AssayRange cells)
{
  const AssayProfile *profile = self->profile;
  gsize count_at = reserve_int (self->out), count = 0;

  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      if (self->events[profile->cell_event[cell]] < 0)
        continue;
      put_int (self->out, self->events[profile->cell_event[cell]]);
      put_double (self->out, profile->calls[cell]);
      put_double (self->out, profile->subcalls[cell]);
      for (guint i = 0; i < profile->metrics->len; i++)
        {
          put_double (self->out, assay_profile_metric (profile, i)->exclusive[cell]);
          put_double (self->out, assay_profile_metric (profile, i)->inclusive[cell]);
        }
      count++;
    }
  patch_int (self->out, count_at, count);
}

static void
put_user_cells (Writer *self, AssayRange cells)
{
  put_int (self->out, (gint64) cells.count);
  for (gsize i = 0; i < cells.count; i++)
    {
      const AssayUserCell *cell = &self->profile->user_cells[cells.first + i];
      double count = fmin (fmax (round (cell->count), 0), G_MAXINT32);

      self->changed_count |= count != cell->count;
      put_int (self->out, cell->event);
      put_int (self->out, (gint64) count);
      put_double (self->out, cell->min);
      put_double (self->out, cell->max);
      put_double (self->out, cell->mean);
      put_double (self->out, cell->sum_of_squares);
    }
}

static gboolean
write_profile (GOutputStream *file, gpointer data, GCancellable *cancellable, GError **error)
{
  Writer *self = data;
  const GArray *threads = self->profile->threads;
  g_autoptr (AssayDeflater) deflater = assay_deflater_new (file);

  self->deflater = deflater;
  self->cancellable = cancellable;
  choose_events (self);
  put_header (self);
  if (!put_names (self, error))
    return FALSE;

  put_int (self->out, threads->len);
  for (guint i = 0; i < threads->len; i++)
    {
      const AssayThread *thread = assay_profile_thread (self->profile, i);

      put_thread_id (self->out, &thread->id);
      put_cells (self, thread->cells);
      put_user_cells (self, thread->user_cells);
      if (!flush (self, FALSE, error))
        return FALSE;
    }
  return flush (self, TRUE, error);
}

gboolean
assay_ppk_save (AssayTrial *trial, const char *path, GPtrArray *warnings, GCancellable *cancellable,
                GError **error)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree int *events = NULL;
  g_autofree int *groups = NULL;
  g_autoptr (AssayPpkNames) names =
      assay_trial_is_sampled (trial) ? assay_ppk_names_new (profile) : NULL;
  Writer self = { .trial = trial, .profile = profile, .out = out, .names = names };

  if (profile == NULL)
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("%s is a counter trace, and a .ppk holds only profiles"),
                       assay_trial_get_name (trial));
  if (profile->threads->len == 0)
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("%s is a summary, and a .ppk holds only values for single threads"),
                       assay_trial_get_name (trial));

  self.events = events = g_new (int, profile->events->len);
  self.groups = groups = g_new (int, profile->groups->len);
  if (!assay_file_replace (path, write_profile, &self, cancellable, error))
    return FALSE;

  if (self.dropped_paths)
    g_ptr_array_add (
        warnings,
        g_strdup (
            _ ("Call paths longer than 65,535 bytes were left out. The flat profile is whole")));
  if (self.cut_metadata)
    g_ptr_array_add (warnings, g_strdup (_ ("Metadata longer than 65,535 bytes was cut")));
  if (self.dropped_timestamp)
    g_ptr_array_add (
        warnings, g_strdup (_ ("A “Starting Timestamp” that is not a whole number was left out")));
  if (self.changed_count)
    g_ptr_array_add (
        warnings,
        g_strdup (_ ("Some counts of user events were changed to the nearest 32-bit integer")));
  return TRUE;
}
