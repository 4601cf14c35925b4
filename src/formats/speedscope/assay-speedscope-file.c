#include "assay-speedscope-file.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"
#include "assay-number-reader.h"
#include "assay-sample-sink.h"
#include "assay-sorting.h"

/* The most parts of JSON in a file: frames in samples, weights and events together. */
#define MAX_ITEMS (1u << 29)
#define ITEMS_A_POLL (1u << 18)

#define LAST(array, type) (&g_array_index (array, type, (array)->len - 1))

static void
clear_profile (gpointer data)
{
  AssaySpeedscopeProfile *profile = data;

  g_array_unref (profile->frames);
  g_array_unref (profile->ends);
  g_array_unref (profile->weights);
  g_array_unref (profile->events);
}

void
assay_speedscope_file_clear (AssaySpeedscopeFile *self)
{
  g_clear_pointer (&self->frames, g_array_unref);
  g_clear_pointer (&self->profiles, g_array_unref);
  g_clear_pointer (&self->pool, g_string_chunk_free);
}

/* NaN for any other text. */
static double
to_number (const char *text)
{
  double number;

  return assay_read_numbers (&text, &number, 1, NULL) && isfinite (number) ? number : NAN;
}

static guint32
to_index (const char *text)
{
  double number = to_number (text);

  return number >= 0 && number < ASSAY_NO_INDEX ? (guint32) number : ASSAY_NO_INDEX;
}

static gboolean
take_frame (AssaySpeedscopeFile *self, const AssayJsonPart *part, GError **error)
{
  AssaySpeedscopeFrame *frame;

  if (part->depth == 3 && part->kind != ASSAY_JSON_END)
    g_array_append_vals (self->frames, &(AssaySpeedscopeFrame){ ASSAY_UNKNOWN_NAME }, 1);
  if (part->depth != 4 || *part->text == '\0')
    return assay_check_count (self->frames->len, ASSAY_MAX_STACKS, _ ("frames"), error);
  frame = LAST (self->frames, AssaySpeedscopeFrame);
  if (assay_json_has_key (part, 3, "name"))
    frame->name = g_string_chunk_insert_const (self->pool, part->text);
  /* rbspy has this for functions in C. */
  else if (assay_json_has_key (part, 3, "file") && !g_str_equal (part->text, "(unknown)"))
    frame->file = g_string_chunk_insert_const (self->pool, part->text);
  else if (assay_json_has_key (part, 3, "line") && to_index (part->text) != ASSAY_NO_INDEX)
    frame->line = to_index (part->text);
  return TRUE;
}

static gboolean
take_event (AssaySpeedscopeFile *self, AssaySpeedscopeProfile *profile, const AssayJsonPart *part,
            GError **error)
{
  if (part->depth == 4 && part->kind == ASSAY_JSON_OBJECT)
    self->event = (AssaySpeedscopeEvent){ NAN, ASSAY_NO_INDEX };
  else if (part->depth == 4 && part->kind == ASSAY_JSON_END && isnan (self->event.at))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("an event has no time"));
  else if (part->depth == 4 && part->kind == ASSAY_JSON_END)
    g_array_append_val (profile->events, self->event);
  else if (assay_json_has_key (part, 4, "type"))
    self->event.opens = g_str_equal (part->text, "O");
  else if (assay_json_has_key (part, 4, "frame"))
    self->event.frame = to_index (part->text);
  else if (assay_json_has_key (part, 4, "at"))
    self->event.at = to_number (part->text);
  return TRUE;
}

static gboolean
add_profile (AssaySpeedscopeFile *self, GError **error)
{
  AssaySpeedscopeProfile profile = { NULL,
                                     ASSAY_UNIT_COUNT,
                                     1,
                                     g_array_new (FALSE, FALSE, sizeof (guint32)),
                                     g_array_new (FALSE, FALSE, sizeof (guint)),
                                     g_array_new (FALSE, FALSE, sizeof (double)),
                                     g_array_new (FALSE, FALSE, sizeof (AssaySpeedscopeEvent)) };

  g_array_append_val (self->profiles, profile);
  return assay_check_count (self->profiles->len, ASSAY_MAX_THREADS, _ ("threads"), error);
}

static gboolean
take_profile (AssaySpeedscopeFile *self, const AssayJsonPart *part, GError **error)
{
  AssaySpeedscopeProfile *profile;

  if (part->depth == 2)
    return part->kind == ASSAY_JSON_END || add_profile (self, error);
  profile = LAST (self->profiles, AssaySpeedscopeProfile);
  if (part->depth == 5 && assay_json_has_key (part, 2, "samples"))
    g_array_append_vals (profile->frames, &(guint32){ to_index (part->text) }, 1);
  else if (part->depth == 4 && part->kind == ASSAY_JSON_END
           && assay_json_has_key (part, 2, "samples"))
    g_array_append_val (profile->ends, profile->frames->len);
  else if (part->depth == 4 && assay_json_has_key (part, 2, "weights"))
    g_array_append_vals (profile->weights, &(double){ to_number (part->text) }, 1);
  else if (part->depth <= 5 && assay_json_has_key (part, 2, "events"))
    return take_event (self, profile, part, error);
  else if (part->depth == 3 && assay_json_has_key (part, 2, "name") && *part->text != '\0')
    profile->name = g_string_chunk_insert (self->pool, part->text);
  else if (part->depth == 3 && assay_json_has_key (part, 2, "unit"))
    profile->factor = assay_unit_read (part->text, &profile->unit);
  return TRUE;
}

static gboolean
take_part (const AssayJsonPart *part, gpointer data, GError **error)
{
  AssaySpeedscopeFile *self = data;

  /* An array that doubles needs room for all that it holds. */
  if (++self->n_items % ITEMS_A_POLL == 0
      && (!assay_check_count (self->n_items, MAX_ITEMS, _ ("values"), error)
          || !assay_check_room (self->n_items * sizeof (double), error)))
    return FALSE;
  if (part->depth >= 2 && assay_json_has_key (part, 0, "profiles"))
    return take_profile (self, part, error);
  if (assay_json_has_key (part, 0, "shared") && assay_json_has_key (part, 1, "frames"))
    return take_frame (self, part, error);
  if (part->depth == 1 && *part->text != '\0' && assay_json_has_key (part, 0, "name"))
    assay_trial_add_metadata (self->trial, "Title", part->text);
  if (part->depth == 1 && *part->text != '\0' && assay_json_has_key (part, 0, "exporter"))
    assay_trial_add_metadata (self->trial, "Creator", part->text);
  return TRUE;
}

static int
compare_events (gconstpointer a, gconstpointer b)
{
  const AssaySpeedscopeEvent *left = a, *right = b;

  return ASSAY_COMPARE (left->at, right->at);
}

/* Frames that are not defined become the one at @unknown. Returns whether there are any. */
static gboolean
settle_profile (AssaySpeedscopeProfile *profile, guint32 unknown)
{
  gboolean has_unknown = FALSE;

  for (guint i = 0; i < profile->frames->len + profile->events->len; i++)
    {
      guint32 *frame =
          i < profile->frames->len
              ? &g_array_index (profile->frames, guint32, i)
              : &g_array_index (profile->events, AssaySpeedscopeEvent, i - profile->frames->len)
                     .frame;

      has_unknown |= *frame >= unknown;
      *frame = MIN (*frame, unknown);
    }
  /* Those of one time keep their order. */
  g_array_sort (profile->events, compare_events);
  return has_unknown;
}

static void
settle (AssaySpeedscopeFile *self, gboolean is_whole)
{
  gboolean has_unknown = FALSE, lacks_weights = FALSE;

  for (guint i = 0; i < self->profiles->len; i++)
    {
      AssaySpeedscopeProfile *profile = &g_array_index (self->profiles, AssaySpeedscopeProfile, i);

      has_unknown |= settle_profile (profile, self->frames->len);
      lacks_weights |= profile->weights->len < profile->ends->len;
      g_array_set_size (profile->ends, MIN (profile->ends->len, profile->weights->len));
    }
  g_array_append_vals (self->frames, &(AssaySpeedscopeFrame){ ASSAY_UNKNOWN_NAME }, 1);
  if (has_unknown)
    assay_trial_warn_of_damage (
        self->trial, _ ("The file lacks the names of some frames, which are shown as unknown"));
  if (lacks_weights && is_whole)
    assay_trial_warn_of_damage (self->trial, _ ("Some samples have no weight, and were left out"));
}

gboolean
assay_speedscope_file_read (AssaySpeedscopeFile *self, AssayTrial *trial, AssayInput *input,
                            GError **error)
{
  g_autoptr (GError) fault = NULL;
  guint line_number = 1;

  *self = (AssaySpeedscopeFile){ g_array_new (FALSE, FALSE, sizeof (AssaySpeedscopeFrame)),
                                 g_array_new (FALSE, FALSE, sizeof (AssaySpeedscopeProfile)), trial,
                                 g_string_chunk_new (1 << 16) };
  g_array_set_clear_func (self->profiles, clear_profile);
  if (!assay_json_read (input, take_part, self, &line_number, &fault))
    {
      if (!assay_json_is_only_damaged (input, fault, error))
        return FALSE;
      if (self->frames->len == 0)
        return assay_fail (error, ASSAY_ERROR_DAMAGED,
                           _ ("The names of the frames could not be read. At line %u, %s"),
                           line_number, fault->message);
      assay_trial_warn_of_damage (trial, _ ("At line %u, %s. What comes before that was read"),
                                  line_number, fault->message);
    }
  settle (self, fault == NULL);
  return TRUE;
}
