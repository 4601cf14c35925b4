#include "assay-differences.h"

#include <glib/gi18n-lib.h>
#include <math.h>

void
assay_differences_add_interval (AssayTable *table, AssayUnit unit, AssayColumnFlags flags)
{
  flags |= ASSAY_COLUMN_SIGNED | ASSAY_COLUMN_GIVES_WAY;
  /* Translators: the two ends of a 95 % confidence interval.
   * xgettext:no-c-format */
  assay_table_add_number_column (table, "low", _ ("95 % Low"), unit, flags);
  assay_table_add_number_column (table, "high", _ ("95 % High"), unit, flags);
  assay_table_add_number_column (table, "within_noise", _ ("In Noise"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_YES_OR_NO);
}

void
assay_differences_put_interval (AssayTable *table, const AssayDifference *difference)
{
  assay_table_put_number (table, difference->low);
  assay_table_put_number (table, difference->high);
  assay_table_put_number (table, isnan (difference->low)
                                     ? NAN
                                     : (double) assay_difference_is_within_noise (difference));
}

void
assay_differences_add_columns (AssayTable *table, AssayUnit unit, AssayColumnFlags flags,
                               gboolean is_ranked, gboolean has_interval)
{
  assay_table_add_number_column (table, "a", _ ("A"), unit, flags);
  assay_table_add_number_column (table, "b", _ ("B"), unit, flags);
  assay_table_add_number_column (table, "delta", _ ("B − A"), unit,
                                 flags | ASSAY_COLUMN_SIGNED
                                     | (is_ranked ? ASSAY_COLUMN_RANKED : 0));
  assay_table_add_number_column (table, "ratio", _ ("B ÷ A"), ASSAY_UNIT_PLAIN, 0);
  if (has_interval)
    assay_differences_add_interval (table, unit, flags);
  assay_table_add_text_column (table, "only_in", _ ("Note"), 0);
}

void
assay_differences_put (AssayTable *table, const AssayDifference *difference, gboolean is_in_a,
                       gboolean is_in_b)
{
  assay_table_put_number (table, difference->a);
  assay_table_put_number (table, difference->b);
  assay_table_put_number (table, difference->b - difference->a);
  assay_table_put_number (table, difference->a != 0 ? difference->b / difference->a : NAN);
  if (assay_table_find_column (table, "low") >= 0)
    assay_differences_put_interval (table, difference);
  if (is_in_a && is_in_b)
    assay_table_put_text (table, NULL);
  else
    assay_table_put_labelled (table, is_in_a ? "a" : "b",
                              is_in_a ? _ ("only in A") : _ ("only in B"));
}
