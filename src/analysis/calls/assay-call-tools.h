#pragma once

#include <glib.h>

/* The ways in which a user can reshape a call tree. docs/call-tree.md gives the rules. All zeros is
 * none of them. */
typedef struct
{
  gboolean is_bottom_up, collapses_recursion;
  /* A routine's label or name, or a part that only one has. */
  char *focus;
  /* Modules. */
  GStrv hidden, folded;
} AssayCallTools;

AssayCallTools assay_call_tools_copy (const AssayCallTools *tools);
void assay_call_tools_clear (AssayCallTools *tools);
void assay_call_tools_free (AssayCallTools *tools);
gboolean assay_call_tools_equal (const AssayCallTools *a, const AssayCallTools *b);

static inline gboolean
assay_call_tools_are_used (const AssayCallTools *tools)
{
  return !assay_call_tools_equal (tools, &(AssayCallTools){ 0 });
}
