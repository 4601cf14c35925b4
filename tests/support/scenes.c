#include "scenes.h"

#include "scratch.h"

AssayScene *
lay_out (AssayChart *chart, double width, double height)
{
  return hold_with (assay_chart_lay_out (chart, &(AssayCanvas){ width, height }),
                    (GDestroyNotify) assay_scene_free);
}

const char *
texts_of (const AssayScene *scene)
{
  GString *texts = hold_bytes ("\n", -1);

  for (guint i = 0; i < scene->marks->len; i++)
    if (g_array_index (scene->marks, AssayMark, i).kind == ASSAY_MARK_TEXT)
      g_string_append_printf (texts, "%s\n", g_array_index (scene->marks, AssayMark, i).text);
  return texts->str;
}

GPtrArray *
find_marks (const AssayScene *scene, AssayMarkKind kind, AssayInk ink)
{
  AssayColor color = assay_ink_get_color (ink, scene->canvas.dark, 1);
  GPtrArray *found = hold_with (g_ptr_array_new (), (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < scene->marks->len; i++)
    {
      AssayMark *mark = &g_array_index (scene->marks, AssayMark, i);

      if (mark->kind == kind && mark->color.red == color.red && mark->color.green == color.green
          && mark->color.blue == color.blue)
        g_ptr_array_add (found, mark);
    }
  return found;
}

guint
find_peak (const AssayMark *band)
{
  guint peak = 0;

  for (guint i = 1; i < band->n_columns; i++)
    if (band->tops[i] < band->tops[peak])
      peak = i;
  return peak;
}
