#include "assay-call-tools.h"

AssayCallTools
assay_call_tools_copy (const AssayCallTools *tools)
{
  return (AssayCallTools){ tools->is_bottom_up, tools->collapses_recursion, g_strdup (tools->focus),
                           g_strdupv (tools->hidden), g_strdupv (tools->folded) };
}

void
assay_call_tools_clear (AssayCallTools *tools)
{
  g_clear_pointer (&tools->focus, g_free);
  g_clear_pointer (&tools->hidden, g_strfreev);
  g_clear_pointer (&tools->folded, g_strfreev);
}

void
assay_call_tools_free (AssayCallTools *tools)
{
  assay_call_tools_clear (tools);
  g_free (tools);
}

static gboolean
are_same_modules (GStrv a, GStrv b)
{
  static const char *const none[] = { NULL };

  return g_strv_equal (a != NULL ? (const char *const *) a : none,
                       b != NULL ? (const char *const *) b : none);
}

gboolean
assay_call_tools_equal (const AssayCallTools *a, const AssayCallTools *b)
{
  return a->is_bottom_up == b->is_bottom_up && a->collapses_recursion == b->collapses_recursion
         && g_strcmp0 (a->focus, b->focus) == 0 && are_same_modules (a->hidden, b->hidden)
         && are_same_modules (a->folded, b->folded);
}
