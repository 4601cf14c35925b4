#include "assay-script-formulas.h"

static gboolean
has_derived (AssayView *view, const char *name)
{
  const char *const *names = assay_view_get_derived_series (view);
  const AssayDefinitions *definitions = assay_view_get_definitions (view);

  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    if (assay_definitions_find (definitions, names[i])
        == assay_definitions_find (definitions, name))
      return TRUE;
  return FALSE;
}

AssayView *
assay_view_with_formula (AssayView *self, const char *name, const char *formula)
{
  g_autoptr (AssayDefinitions) definitions =
      assay_definitions_new (assay_view_get_definitions (self));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (AssayView) defined = NULL;
  g_auto (GStrv) names = NULL;

  if (assay_view_get_derived_series (self) != NULL)
    g_strv_builder_addv (builder, (const char **) assay_view_get_derived_series (self));
  if (!has_derived (self, name))
    g_strv_builder_add (builder, name);
  names = g_strv_builder_end (builder);
  assay_definitions_set (definitions, name, formula);
  defined = assay_view_with_definitions (self, definitions);
  return assay_view_with_derived_series (defined, (const char *const *) names);
}

AssayView *
assay_view_with_formulas_of (AssayView *self, AssayView *other)
{
  const char *const *names = assay_view_get_derived_series (other);
  AssayView *view = g_object_ref (self);

  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    if (!has_derived (view, names[i]))
      {
        g_autoptr (AssayView) before = view;

        view = assay_view_with_formula (
            before, names[i],
            assay_definitions_find (assay_view_get_definitions (other), names[i])->text);
      }
  return view;
}

AssayView *
assay_view_face (AssayView *self, AssayView *other)
{
  g_autofree char *name =
      assay_trial_get_name_apart_from (assay_view_get_trial (self), assay_view_get_trial (other));
  g_autoptr (AssayView) named = assay_view_with_name (self, name);

  return assay_view_with_formulas_of (named, other);
}
