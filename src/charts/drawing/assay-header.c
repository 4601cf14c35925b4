#include "assay-header.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-text.h"

#define LINE_HEIGHT 19
#define SWATCH_WIDTH 12
#define SWATCH_GAP 5
#define ENTRY_GAP 14

guint
assay_legend_list_event_kinds (AssayLegendEntry *legend, const gboolean is_used[ASSAY_N_INKS],
                               double alpha)
{
  guint n_entries = 0;

  for (AssayInk ink = 0; ink < ASSAY_N_INKS; ink++)
    if (is_used[ink])
      legend[n_entries++] =
          (AssayLegendEntry){ assay_ink_describe_events (ink), ASSAY_SWATCH_BOX, ink, alpha };
  return n_entries;
}

static double
measure_entry (AssayScene *scene, const AssayLegendEntry *entry)
{
  return SWATCH_WIDTH + SWATCH_GAP + assay_scene_measure (scene, entry->text, ASSAY_FONT_NOTE);
}

static void
add_hatched_box (AssayScene *scene, AssayBox box, const AssayLegendEntry *entry)
{
  double *tops = g_new (double, SWATCH_WIDTH), *bottoms = g_new (double, SWATCH_WIDTH);

  for (guint i = 0; i < SWATCH_WIDTH; i++)
    {
      tops[i] = box.y;
      bottoms[i] = box.y + box.height;
    }
  assay_scene_add_hatched_columns (scene, box, SWATCH_WIDTH, tops, bottoms, entry->ink,
                                   entry->alpha);
}

static void
add_entry (AssayScene *scene, const AssayLegendEntry *entry, double x, double y)
{
  double height = entry->swatch == ASSAY_SWATCH_LINE ? 2 : 10;
  double text_x = x + SWATCH_WIDTH + SWATCH_GAP;

  if (entry->swatch == ASSAY_SWATCH_DASHES)
    assay_scene_add_dashed_line (scene, x, x + SWATCH_WIDTH, y, entry->ink);
  else if (entry->swatch == ASSAY_SWATCH_DOT)
    assay_scene_add_dot (scene, x + SWATCH_WIDTH - 3.5, y + 0.5, 3.5, entry->ink, 1);
  else if (entry->swatch == ASSAY_SWATCH_HATCHED)
    add_hatched_box (scene, (AssayBox){ round (x), y - height / 2, SWATCH_WIDTH, height }, entry);
  else
    assay_scene_add_box (scene, (AssayBox){ x, y - height / 2, SWATCH_WIDTH, height }, entry->ink,
                         entry->alpha);
  for (guint end = 0; entry->swatch == ASSAY_SWATCH_RANGE && end < 2; end++)
    assay_scene_add_box (scene, (AssayBox){ x + end * (SWATCH_WIDTH - 1), y - 7, 1, 14 },
                         entry->ink, 0.7);
  assay_scene_add_text (scene, entry->text, ASSAY_FONT_NOTE, text_x, y, ASSAY_ALIGN_START,
                        scene->canvas.width - text_x);
}

/* The last space before which @text fits; NULL if all of it fits, or no word does. */
static const char *
find_break (AssayScene *scene, const char *text, AssayFont font, double width)
{
  const char *found = NULL;

  if (assay_scene_measure (scene, text, font) <= width)
    return NULL;
  for (const char *space = strchr (text, ' '); space != NULL; space = strchr (space + 1, ' '))
    {
      g_autofree char *start = g_strndup (text, space - text);

      if (assay_scene_measure (scene, start, font) > width)
        break;
      found = space;
    }
  return found;
}

/* For print it may take a second line, which moves @y. Returns the width of the last line. */
static double
add_wrapped (AssayScene *scene, const char *text, AssayFont font, double *y, double width)
{
  const char *space = scene->canvas.is_for_print ? find_break (scene, text, font, width) : NULL;

  if (space != NULL)
    {
      g_autofree char *start = g_strndup (text, space - text);

      assay_scene_add_text (scene, start, font, ASSAY_CHART_MARGIN, *y, ASSAY_ALIGN_START, width);
      *y += LINE_HEIGHT;
      text = space + 1;
    }
  return assay_scene_add_text (scene, text, font, ASSAY_CHART_MARGIN, *y, ASSAY_ALIGN_START, width);
}

AssayBox
assay_header_add (AssayScene *scene, const char *title, const char *subtitle,
                  const AssayLegendEntry *legend, guint n_entries)
{
  const double left = ASSAY_CHART_MARGIN, right = scene->canvas.width - ASSAY_CHART_MARGIN;
  double y = 19, legend_width = -ENTRY_GAP, x;

  scene->title = g_strdup (title);
  assay_scene_note_reading (scene, NULL, -1, subtitle);
  add_wrapped (scene, title, ASSAY_FONT_TITLE, &y, right - left - scene->canvas.covered_width);
  y += LINE_HEIGHT;
  x = left + add_wrapped (scene, subtitle, ASSAY_FONT_NOTE, &y, right - left);

  /* A colour that every event has tells none apart. */
  if (n_entries == 1 && g_strcmp0 (legend->text, assay_ink_describe_events (legend->ink)) == 0)
    n_entries = 0;
  /* The legend shares the subtitle's line where both fit, and else takes the lines below. */
  for (guint i = 0; i < n_entries; i++)
    legend_width += measure_entry (scene, &legend[i]) + ENTRY_GAP;
  x = x + ENTRY_GAP + legend_width <= right ? right - legend_width : INFINITY;
  for (guint i = 0; i < n_entries; i++)
    {
      double width = measure_entry (scene, &legend[i]);

      if (x + width > right + 1)
        {
          x = left;
          y += LINE_HEIGHT;
        }
      add_entry (scene, &legend[i], round (x), y);
      x += width + ENTRY_GAP;
    }

  y += 13;
  return (AssayBox){ left, y, right - left, scene->canvas.height - y - 6 };
}

void
assay_header_add_side (AssayScene *scene, guint side, const char *name, const char *note,
                       const AssayBox *line)
{
  g_autofree char *heading = g_strdup_printf (side == 0 ? _ ("A: %s") : _ ("B: %s"), name);
  double y = line->y + line->height / 2;
  double used = assay_scene_add_text (scene, heading, ASSAY_FONT_HEADING, line->x, y,
                                      ASSAY_ALIGN_START, line->width)
                + 8;
  g_autofree char *shown = g_strdup (note);

  assay_scene_note_reading (scene, NULL, -1, heading);
  while (*shown != '\0' && assay_scene_measure (scene, shown, ASSAY_FONT_NOTE) > line->width - used)
    {
      char *last_clause = g_strrstr (shown, " · ");

      *(last_clause != NULL ? last_clause : shown) = '\0';
    }
  assay_scene_add_text (scene, shown, ASSAY_FONT_NOTE, line->x + used, y, ASSAY_ALIGN_START,
                        INFINITY);
}

void
assay_header_add_rest (AssayScene *scene, const AssayBox *room, const AssayBox *plot, gsize count)
{
  g_autofree char *note =
      assay_text_format (assay_ngettext ("and %'zu more", "and %'zu more", count), count);

  if (count > 0)
    assay_scene_add_text (scene, note, ASSAY_FONT_NOTE, room->x,
                          plot->y + plot->height + ASSAY_X_TITLE_DROP, ASSAY_ALIGN_START,
                          room->width / 3);
}

void
assay_header_add_placeholder (AssayScene *scene, const AssayBox *room, const char *text)
{
  /* In one of several plots it would make no sense alone. */
  if (scene->plots->len == 0)
    assay_scene_note_reading (scene, NULL, -1, text);
  assay_scene_add_text (scene, text, ASSAY_FONT_NOTE, room->x + room->width / 2,
                        room->y + room->height / 2, ASSAY_ALIGN_MIDDLE, room->width);
}

void
assay_header_refuse_negative (AssayScene *scene, const AssayBox *room, const char *metric)
{
  g_autofree char *text =
      g_strdup_printf (_ ("%s has values below 0, which this chart cannot stack"), metric);

  assay_header_add_placeholder (scene, room, text);
}
