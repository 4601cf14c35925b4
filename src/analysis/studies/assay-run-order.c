#include "assay-run-order.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-metadata-differences.h"
#include "assay-number-text.h"
#include "assay-text.h"

#define SHORTEST_HASH 7

/* ISO 8601, a day alone, or "Thu Dec 31 05:52:45 2026" as perf writes it. */
static GDateTime *
parse_date (const char *text)
{
  static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autofree char *squeezed = g_strstrip (assay_text_squeeze (g_strdup (text)));
  g_auto (GStrv) words = g_strsplit (squeezed, " ", -1);
  const char *month = g_strv_length (words) == 5 ? strstr (months, words[1]) : NULL;
  g_autofree char *iso = NULL;

  if (month != NULL)
    iso = g_strdup_printf ("%s-%02d-%s%sT%s", words[4], (int) (month - months) / 3 + 1,
                           strlen (words[2]) == 1 ? "0" : "", words[2], words[3]);
  else
    iso = g_strconcat (squeezed, strpbrk (squeezed, "T ") == NULL ? "T00:00:00" : NULL, NULL);
  return g_date_time_new_from_iso8601 (iso, utc);
}

GDateTime *
assay_run_figures_get_date (const AssayRunFigures *run)
{
  static const char *const keys[] = { "Date", "UTC Time", "Local Time", "Started" };
  const char *stamp = assay_run_figures_look_up (run, "Starting Timestamp");
  GDateTime *date = NULL;
  double microseconds;

  for (guint i = 0; i < G_N_ELEMENTS (keys) && date == NULL; i++)
    if (assay_run_figures_look_up (run, keys[i]) != NULL)
      date = parse_date (assay_run_figures_look_up (run, keys[i]));
  /* A smaller one is of a clock that started with the machine. */
  if (date == NULL && stamp != NULL && assay_read_number (stamp, &microseconds)
      && microseconds > 6e14 && microseconds < 1e17)
    return g_date_time_new_from_unix_utc ((gint64) (microseconds / G_USEC_PER_SEC));
  return date;
}

/* A run, and what it is sorted by: the number, then the text, then its name. */
typedef struct
{
  AssayRunFigures *run;
  double number;
  char *text, *name;
} Place;

static void
clear_place (gpointer data)
{
  g_free (((Place *) data)->text);
  g_free (((Place *) data)->name);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const Place *left = a, *right = b;
  int order = (left->number > right->number) - (left->number < right->number);

  order = order != 0 ? order : g_strcmp0 (left->text, right->text);
  return order != 0 ? order : strcmp (left->name, right->name);
}

/* Each of the place_by_*() returns a run that lacks what it sorts by, or NULL. */

static const AssayRunFigures *
place_by_date (GArray *places)
{
  for (Place *place = (Place *) places->data; place->run != NULL; place++)
    {
      g_autoptr (GDateTime) date = assay_run_figures_get_date (place->run);

      if (date == NULL)
        return place->run;
      place->number =
          (double) g_date_time_to_unix (date) + g_date_time_get_microsecond (date) / 1e6;
    }
  return NULL;
}

static const AssayRunFigures *
place_by_adding (GArray *places)
{
  for (Place *place = (Place *) places->data; place->run != NULL; place++)
    if ((place->number = (double) place->run->added) == 0)
      return place->run;
  return NULL;
}

static const AssayRunFigures *
place_by_key (GArray *places, const char *key)
{
  gboolean are_numbers = TRUE, are_versions = FALSE;

  for (Place *place = (Place *) places->data; place->run != NULL; place++)
    {
      const char *value = assay_run_figures_look_up (place->run, key);

      if (value == NULL)
        return place->run;
      place->text = g_utf8_collate_key_for_filename (value, -1);
      are_numbers &= assay_read_number (value, &place->number);
    }
  /* Version 1.10 follows 1.9. */
  are_versions = assay_text_contains (key, "version") || assay_text_contains (key, "release");
  for (Place *place = (Place *) places->data; place->run != NULL; place++)
    place->number = are_numbers && !are_versions ? place->number : 0;
  return NULL;
}

/* Such names say nothing of an order. */
static gboolean
are_named_by_commits (const GPtrArray *runs)
{
  gboolean has_letters = FALSE;

  for (guint i = 0; i < runs->len; i++)
    {
      const char *name = ((const AssayRunFigures *) runs->pdata[i])->name;
      gsize length = strspn (name, "0123456789abcdef");

      if (length < SHORTEST_HASH || (name[length] != '\0' && name[length] != '.'))
        return FALSE;
      has_letters |= strspn (name, "0123456789") < length;
    }
  return has_letters;
}

char *
assay_order_runs (GPtrArray *runs, const char *order, GError **error)
{
  g_autoptr (GArray) places = g_array_new (TRUE, TRUE, sizeof (Place));
  g_autofree char *words = NULL;
  const AssayRunFigures *lacking = NULL;

  g_array_set_clear_func (places, clear_place);
  for (guint i = 0; i < runs->len; i++)
    {
      AssayRunFigures *run = runs->pdata[i];

      g_array_append_vals (
          places, &(Place){ run, .name = g_utf8_collate_key_for_filename (run->name, -1) }, 1);
    }
  if (order == NULL)
    {
      if (place_by_date (places) == NULL)
        order = "date";
      else
        order = are_named_by_commits (runs) && place_by_adding (places) == NULL ? "added" : "name";
    }

  if (g_str_equal (order, "name"))
    {
      for (guint i = 0; i < places->len; i++)
        g_array_index (places, Place, i).number = 0;
      words = g_strdup (_ ("by name"));
    }
  else if (g_str_equal (order, "date"))
    {
      if ((lacking = place_by_date (places)) != NULL)
        assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no date"), lacking->name);
      words = g_strdup (_ ("by date"));
    }
  else if (g_str_equal (order, "added"))
    {
      if ((lacking = place_by_adding (places)) != NULL)
        assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s is not in the library"), lacking->name);
      words = g_strdup (_ ("as they were added"));
    }
  else
    {
      if ((lacking = place_by_key (places, order)) != NULL)
        assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no metadata “%s”"), lacking->name,
                    order);
      words = g_strdup_printf (_ ("by %s"), order);
    }
  if (lacking != NULL)
    return NULL;
  g_array_sort (places, compare_places);
  for (guint i = 0; i < runs->len; i++)
    runs->pdata[i] = g_array_index (places, Place, i).run;
  return g_steal_pointer (&words);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return assay_text_compare (*(const char *const *) a, *(const char *const *) b);
}

static gboolean
differs (AssayRunFigures *const *runs, guint n_runs, const char *key)
{
  const char *first = assay_run_figures_look_up (runs[0], key);
  AssayKeyHabit habit = assay_metadata_get_habit (key);

  if (habit == ASSAY_KEY_IS_PER_RUN
      || (habit == ASSAY_KEY_REPEATS_HOST
          && assay_run_figures_look_up (runs[0], ASSAY_HOST_KEY) != NULL))
    return FALSE;
  for (guint i = 1; i < n_runs; i++)
    if (!assay_metadata_values_agree (habit, first, assay_run_figures_look_up (runs[i], key)))
      return TRUE;
  return FALSE;
}

GPtrArray *
assay_list_differing_keys (AssayRunFigures *const *runs, guint n_runs)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *keys = g_ptr_array_new ();

  for (guint i = 0; i < n_runs; i++)
    for (const char **key = runs[i]->keys; *key != NULL; key++)
      if (g_hash_table_add (seen, (gpointer) *key) && differs (runs, n_runs, *key))
        g_ptr_array_add (keys, (gpointer) *key);
  g_ptr_array_sort (keys, compare_keys);
  return keys;
}
