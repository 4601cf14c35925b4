#include "assay-kept-figures.h"

#include "assay-config.h"
#include "assay-name-patterns.h"

#define MOST_QUESTIONS "8"
#define WHOLE_STAMP(stamp)                                                                         \
  stamp " || quote (hertz) || quote (grouping) || quote (threshold) || quote (patterns)"

static void
add_text (GChecksum *sum, const char *text)
{
  g_checksum_update (sum, (const guchar *) text, (gssize) strlen (text) + 1);
}

char *
assay_make_figures_stamp (const AssayDefinitions *definitions)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA1);

  add_text (sum, ASSAY_VERSION " " ASSAY_FIGURES_TYPE " " G_STRINGIFY (
                     ASSAY_FIGURES_VERSION) " " G_STRINGIFY (G_BYTE_ORDER));
  assay_name_patterns_add_to_checksum (sum);
  for (guint i = 0; definitions != NULL && i < definitions->formulas->len; i++)
    {
      add_text (sum, g_array_index (definitions->formulas, AssayUserFormula, i).name);
      add_text (sum, g_array_index (definitions->formulas, AssayUserFormula, i).text);
    }
  if (definitions != NULL)
    g_checksum_update (sum, (const guchar *) &definitions->power_model, sizeof (AssayPowerModel));
  return g_strdup (g_checksum_get_string (sum));
}

AssayKeptFigures
assay_database_get_figures (AssayDatabase *database, char *const *parts, const char *question,
                            const char *stamp)
{
  g_autoptr (sqlite3_stmt) row = assay_database_query (
      database,
      "SELECT id, added, data FROM trial LEFT JOIN figures ON figures.trial = id AND question = ?4"
      " AND stamp = " WHOLE_STAMP ("?5") " WHERE application = ?1 AND experiment = ?2"
                                         " AND name = ?3 AND removed IS NULL",
      "nss", parts, question, stamp);
  AssayKeptFigures kept = { 0 };
  g_autoptr (GBytes) bytes = NULL;
  gconstpointer data;

  if (!assay_database_step (database, row))
    return kept;
  kept.id = sqlite3_column_int64 (row, 0);
  kept.added = sqlite3_column_int64 (row, 1);
  if ((data = sqlite3_column_blob (row, 2)) == NULL)
    return kept;
  bytes = g_bytes_new (data, sqlite3_column_bytes (row, 2));
  kept.figures = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (ASSAY_FIGURES_TYPE), bytes, FALSE));
  /* Damaged bytes would read as zeros. */
  if (!g_variant_is_normal_form (kept.figures))
    g_clear_pointer (&kept.figures, g_variant_unref);
  return kept;
}

void
assay_database_put_figures (AssayDatabase *database, gint64 id, const char *question,
                            const char *stamp, GVariant *figures)
{
  g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (figures);

  assay_database_run (
      database,
      "REPLACE INTO figures SELECT id, ?2, " WHOLE_STAMP ("?3") ", ?4"
                                                                " FROM trial WHERE id = ?1",
      "issb", id, question, stamp, bytes);
  assay_database_run (database,
                      "DELETE FROM figures WHERE rowid IN (SELECT rowid FROM figures"
                      " WHERE trial = ? AND question != '' ORDER BY rowid DESC"
                      " LIMIT -1 OFFSET " MOST_QUESTIONS ")",
                      "i", id);
}
