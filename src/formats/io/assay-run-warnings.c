#include "assay-run-warnings.h"

#include <glib/gi18n-lib.h>

#include "assay-text.h"

/* Where fewer than one number in this many has a file, they are process ids and no ranks. */
#define MAX_SPARSENESS 100
#define MAX_NAMED 8

/* A long list ends in an ellipsis. */
static void
list_item (GString *list, guint n_before, const char *item)
{
  if (n_before <= MAX_NAMED)
    g_string_append_printf (list, "%s%s", n_before > 0 ? ", " : "",
                            n_before < MAX_NAMED ? item : "…");
}

void
assay_warn_of_other_runs (AssayTrial *trial, const GPtrArray *names)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < names->len; i++)
    list_item (list, i, names->pdata[i]);
  if (names->len > 0)
    assay_trial_warn (
        trial,
        assay_ngettext (
            "%'u file is from another run, going by its timestamps, and is left out: %s",
            "%'u files are from another run, going by their timestamps, and are left out: %s",
            names->len),
        names->len, list->str);
}

void
assay_warn_of_missing_ranks (AssayTrial *trial, const GArray *ranks, guint n_ranks)
{
  g_autoptr (GString) gaps = g_string_new (NULL);
  guint next = 0, n_gaps = 0, n_missing = 0;

  for (guint i = 0; i < ranks->len + (n_ranks > 0); i++)
    {
      guint rank = i < ranks->len ? (guint) g_array_index (ranks, gint32, i) : n_ranks;

      if (rank > next)
        {
          g_autofree char *gap = rank == next + 1 ? g_strdup_printf ("%u", next)
                                                  : g_strdup_printf ("%u-%u", next, rank - 1);

          list_item (gaps, n_gaps++, gap);
          n_missing += rank - next;
        }
      next = rank + 1;
    }
  if (n_missing > 0 && (n_ranks > 0 || next / MAX_SPARSENESS < next - n_missing))
    assay_trial_warn_of_damage (trial,
                                assay_ngettext ("The file of rank %s is missing",
                                                "The files of ranks %s are missing", n_missing),
                                gaps->str);
}
