#pragma once

#include "assay-rule.h"

/* The rules of one file, those outside the language too. Immutable. */
typedef struct
{
  const char *name;
  GPtrArray *rules;
  gboolean is_built_in;
  /*< private >*/
  GStringChunk *pool;
} AssayRuleFile;

/* @text has a NUL after its @length bytes. An error starts with "NAME:LINE:COLUMN: ". */
AssayRuleFile *assay_rule_file_parse (const char *name, const char *text, gsize length,
                                      GError **error);
void assay_rule_file_free (AssayRuleFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayRuleFile, assay_rule_file_free)
