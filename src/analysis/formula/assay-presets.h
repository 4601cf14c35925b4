#pragma once

#include <glib.h>

/* The formulas that come with Assay, from data/presets.ini. */
typedef struct
{
  const char *name;
  /* Another name for it, or NULL. */
  const char *title;
  /* Translated. */
  const char *description;
  /* Alternatives, best first. */
  const char *const *formulas;
  gboolean is_percent;
  gboolean is_power_model;
} AssayPreset;

/* Ends with an entry that has no name. */
const AssayPreset *assay_get_presets (void);

/* By name or title, in any letter case; NULL if there is none. */
const AssayPreset *assay_find_preset (const char *name);
