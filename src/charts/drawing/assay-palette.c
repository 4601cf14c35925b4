#include "assay-palette.h"

#include <glib/gi18n-lib.h>

static const AssayInk activity_inks[ASSAY_N_ACTIVITIES] = {
  [ASSAY_ACTIVITY_WORK] = ASSAY_INK_BLUE,      [ASSAY_ACTIVITY_MPI] = ASSAY_INK_ORANGE,
  [ASSAY_ACTIVITY_SYNC] = ASSAY_INK_VERMILION, [ASSAY_ACTIVITY_IO] = ASSAY_INK_PURPLE,
  [ASSAY_ACTIVITY_IDLE] = ASSAY_INK_AXIS,      [ASSAY_ACTIVITY_MEASUREMENT] = ASSAY_INK_YELLOW,
};

static const struct
{
  guint32 light, dark;
} inks[ASSAY_N_INKS] = {
  [ASSAY_INK_BACKGROUND] = { 0xFFFFFF, 0x1E1E1E }, [ASSAY_INK_TEXT] = { 0x202124, 0xF2F2F2 },
  [ASSAY_INK_DIM_TEXT] = { 0x5F6368, 0xB0B3B8 },   [ASSAY_INK_AXIS] = { 0x9AA0A6, 0x74787E },
  [ASSAY_INK_GRID] = { 0xE8EAED, 0x343538 },       [ASSAY_INK_BLUE] = { 0x0072B2, 0x4A9FE0 },
  [ASSAY_INK_ORANGE] = { 0xE69F00, 0xF0B43C },     [ASSAY_INK_GREEN] = { 0x009E73, 0x35C49A },
  [ASSAY_INK_VERMILION] = { 0xD55E00, 0xF2853D },  [ASSAY_INK_PURPLE] = { 0xCC79A7, 0xDD96BE },
  [ASSAY_INK_SKY] = { 0x3FA2DB, 0x8FD3F5 },        [ASSAY_INK_YELLOW] = { 0xD9CB2A, 0xF0E442 },
};

AssayColor
assay_ink_get_color (AssayInk ink, gboolean dark, double alpha)
{
  guint32 rgb = dark ? inks[ink].dark : inks[ink].light;

  return (AssayColor){ (rgb >> 16) / 255.0, (rgb >> 8 & 0xFF) / 255.0, (rgb & 0xFF) / 255.0,
                       alpha };
}

AssayInk
assay_ink_for_activity (AssayActivity activity, gboolean is_on_device)
{
  return is_on_device && activity == ASSAY_ACTIVITY_WORK ? ASSAY_INK_GREEN
                                                         : activity_inks[activity];
}

AssayInk
assay_ink_for_function (const AssayFunction *function)
{
  return assay_ink_for_activity (assay_function_get_shown_activity (function),
                                 function->is_on_device);
}

AssayInk
assay_ink_for_row (AssayTable *table, gsize row)
{
  return assay_ink_for_activity (assay_table_get_activity (table, row),
                                 assay_table_is_on_device (table, row));
}

const char *
assay_ink_describe_events (AssayInk ink)
{
  for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
    if (activity_inks[activity] == ink)
      return assay_activity_get_title (activity);
  return ink == ASSAY_INK_GREEN ? _ ("GPU work") : NULL;
}

AssayInk
assay_ink_for_cluster (int number)
{
  static const AssayInk order[ASSAY_N_CLUSTER_INKS] = { ASSAY_INK_GREEN, ASSAY_INK_PURPLE,
                                                        ASSAY_INK_SKY, ASSAY_INK_VERMILION,
                                                        ASSAY_INK_YELLOW };

  return number >= 0 ? order[number % ASSAY_N_CLUSTER_INKS] : ASSAY_INK_AXIS;
}

AssayInk
assay_ink_for_change (double delta)
{
  return delta > 0 ? ASSAY_INK_VERMILION : ASSAY_INK_SKY;
}
