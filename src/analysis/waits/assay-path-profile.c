#include "assay-path-profile.h"

#include <glib/gi18n-lib.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-captions.h"
#include "assay-error.h"
#include "assay-text.h"
#include "assay-wait-finders.h"

#define PIECES_A_POLL 256
/* Of the path's length, for a function that is not on it to be listed. */
#define MIN_MEAN_SHARE 0.01

typedef struct
{
  AssayPathProfile *result;
  const AssayProfile *profile;
  /* By stack, whether it is within MPI_Init. */
  guint8 *is_start_up;
  /* By function. */
  AssayPathShare *shares;
} Tally;

static guint8 *
flag_start_up (const AssayProfile *profile)
{
  guint8 *flags = assay_classify_calls (profile);

  for (guint32 stack = 1; stack < profile->stacks->len; stack++)
    flags[stack] =
        flags[stack] == ASSAY_CALL_INIT || flags[assay_profile_stack (profile, stack)->parent];
  return flags;
}

/* To the path, or else to the means. Returns how much of it is start-up. */
static double
add_steps (Tally *self, guint thread, double from, double to, gboolean is_of_path)
{
  const AssayTrack *track = assay_timeline_track (self->result->waits->timeline, thread);
  double start_up = 0;

  for (gsize step = MAX (assay_track_count_steps_until (track, from), 1) - 1;
       step + 1 < track->n_steps && track->times[step] < to; step++)
    {
      guint32 stack = track->stacks[step];
      double time = MIN (track->times[step + 1], to) - MAX (track->times[step], from);
      guint function;

      start_up += self->is_start_up[stack] ? time : 0;
      if (stack == 0 || (self->is_start_up[stack] && self->result->lacks_start_up))
        continue;
      function = assay_profile_frame (self->profile, stack)->function->index;
      *(is_of_path ? &self->shares[function].time : &self->shares[function].mean) += time;
    }
  return start_up;
}

static void
add_pieces (Tally *self, const GArray *path, const guint8 *is_selected, double from, double to)
{
  AssayPathProfile *result = self->result;
  g_autofree double *of_threads = g_new0 (double, result->waits->n_threads);

  for (guint i = 0; i < path->len && (i % PIECES_A_POLL != 0 || !assay_is_cancelled ()); i++)
    {
      const AssayPathPiece *piece = &g_array_index (path, AssayPathPiece, i);
      double start = fmax (piece->from, from), end = fmin (piece->to, to), start_up, length;

      if (start >= end || (is_selected != NULL && !is_selected[piece->thread]))
        continue;
      start_up = add_steps (self, piece->thread, start, end, TRUE);
      length = fmax (end - start - (result->lacks_start_up ? start_up : 0), 0);
      result->start_up += start_up;
      result->length += length;
      of_threads[piece->thread] += length;
      if (of_threads[piece->thread] > result->of_chief)
        result->of_chief = of_threads[result->chief = piece->thread];
    }
}

/* Returns how many threads they are of. */
static guint
add_means (Tally *self, const guint8 *is_selected, double from, double to)
{
  guint count = 0;

  for (guint thread = 0; thread < self->result->waits->n_threads && !assay_is_cancelled ();
       thread++)
    if (assay_waits_admit_to_path (self->result->waits, thread)
        && (is_selected == NULL || is_selected[thread]))
      {
        if (from < to)
          add_steps (self, thread, from, to, FALSE);
        count++;
      }
  return count;
}

static int
compare_shares (gconstpointer a, gconstpointer b)
{
  const AssayPathShare *left = a, *right = b;
  int order = assay_compare_finite_amounts (left->time, right->time);

  return order != 0 ? order : assay_compare_finite_amounts (left->mean, right->mean);
}

static void
fill (AssayPathProfile *result, const GArray *path)
{
  const AssayProfile *profile = result->waits->timeline->profile;
  g_autofree guint8 *is_start_up = flag_start_up (profile);
  g_autofree guint8 *is_selected = assay_view_flag_threads (result->view);
  g_autofree AssayPathShare *shares = g_new0 (AssayPathShare, profile->functions->len);
  Tally self = { result, profile, is_start_up, shares };
  double from, to;
  guint n_threads;

  assay_view_get_selected_time (result->view, &from, &to);
  add_pieces (&self, path, is_selected, from, to);
  /* What runs before the path starts or after it ends would else seem only to look large. */
  n_threads =
      add_means (&self, is_selected, fmax (from, g_array_index (path, AssayPathPiece, 0).from),
                 fmin (to, g_array_index (path, AssayPathPiece, path->len - 1).to));
  for (guint i = 0; i < profile->functions->len; i++)
    {
      shares[i].function = profile->functions->pdata[i];
      shares[i].mean /= MAX (n_threads, 1);
      if (shares[i].time > 0 || shares[i].mean > MIN_MEAN_SHARE * result->length)
        g_array_append_val (result->shares, shares[i]);
    }
  g_array_sort (result->shares, compare_shares);
}

AssayPathProfile *
assay_path_profile_new (AssayView *view, gboolean without_start_up, GError **error)
{
  const GArray *path = assay_view_get_critical_path (view, error);
  g_autoptr (AssayPathProfile) profile = NULL;

  if (path == NULL)
    return NULL;
  profile = g_new (AssayPathProfile, 1);
  *profile = (AssayPathProfile){ g_object_ref (view), assay_view_get_waits (view, NULL),
                                 g_array_new (FALSE, FALSE, sizeof (AssayPathShare)),
                                 .lacks_start_up = without_start_up };
  if (path->len > 0)
    fill (profile, path);
  return assay_check_cancelled (error) ? g_steal_pointer (&profile) : NULL;
}

void
assay_path_profile_free (AssayPathProfile *profile)
{
  g_object_unref (profile->view);
  g_array_unref (profile->shares);
  g_free (profile);
}

char *
assay_path_profile_describe (const AssayPathProfile *profile)
{
  g_autofree char *length = assay_unit_format (ASSAY_UNIT_MICROSECONDS, profile->length);
  g_autofree char *share =
      assay_unit_format (ASSAY_UNIT_PERCENT, 100 * profile->of_chief / profile->length);
  g_autofree char *name =
      assay_waits_name_thread (profile->waits, profile->chief, !profile->waits->has_mpi);
  double from, to;

  if (profile->length == 0)
    return g_strdup (_ ("No part of the critical path lies in what is selected."));
  if (assay_view_get_selected_time (profile->view, &from, &to)
      || assay_view_has_thread_selection (profile->view))
    return g_strdup_printf (
        _ ("The selection has %1$s of the critical path, and %2$s of that runs on %3$s."), length,
        share, name);
  return g_strdup_printf (
      profile->lacks_start_up && profile->start_up > 0
          ? _ ("Without MPI_Init the critical path is %1$s long, and %2$s of it runs on %3$s.")
          : _ ("The critical path is %1$s long, and %2$s of it runs on %3$s."),
      length, share, name);
}

static int
compare_larger_times (gconstpointer a, gconstpointer b)
{
  const AssayPathShare *left = a, *right = b;

  return assay_compare_finite_amounts (fmax (left->time, left->mean),
                                       fmax (right->time, right->mean));
}

static void
set_caption (AssayTable *table, const AssayPathProfile *profile)
{
  g_autofree char *title =
      g_strdup_printf (_ ("Critical path of %s"), assay_view_get_name (profile->view));
  g_autoptr (GString) subtitle =
      g_string_new (_ ("A function is worth tuning by its time on the path"));

  assay_view_add_time_clause (profile->view, subtitle);
  if (assay_view_has_thread_selection (profile->view))
    assay_text_add_clause (subtitle, "%s", _ ("on the selected threads"));
  if (profile->lacks_start_up && profile->start_up > 0)
    assay_text_add_clause (subtitle, "%s", _ ("without MPI_Init"));
  assay_table_set_caption (table, title, subtitle->str, _ ("Exclusive time"));
}

AssayTable *
assay_path_profile_to_table (const AssayPathProfile *profile, guint limit, gboolean keeps_large)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_EVENT);
  g_autoptr (GArray) shares = g_array_copy (profile->shares);

  if (keeps_large)
    g_array_sort (shares, compare_larger_times);
  if (limit > 0 && limit < shares->len)
    g_array_set_size (shares, limit);
  g_array_sort (shares, compare_shares);

  set_caption (table, profile);
  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "time", _ ("On the Path"), ASSAY_UNIT_MICROSECONDS,
                                 ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "percent", _ ("Of the Path"), ASSAY_UNIT_PERCENT, 0);
  assay_table_add_number_column (table, "mean", _ ("Mean"), ASSAY_UNIT_MICROSECONDS, 0);
  assay_table_add_number_column (table, "excess", _ ("Above the Mean"), ASSAY_UNIT_MICROSECONDS,
                                 ASSAY_COLUMN_SIGNED);
  for (guint i = 0; i < shares->len; i++)
    {
      const AssayPathShare *share = &g_array_index (shares, AssayPathShare, i);

      assay_table_add_row (table, share->function->event);
      assay_table_set_row_function (table, share->function);
      assay_table_put_labelled (table, share->function->name,
                                assay_profile_get_event_label (profile->waits->timeline->profile,
                                                               share->function->event));
      assay_table_put_number (table, share->time);
      assay_table_put_number (table, 100 * share->time / profile->length);
      assay_table_put_number (table, share->mean);
      assay_table_put_number (table, share->time - share->mean);
    }
  return table;
}
