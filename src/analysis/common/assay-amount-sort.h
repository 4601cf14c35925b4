#pragma once

#include <glib.h>

typedef struct
{
  double amount;
  guint index;
} AssayIndexedAmount;

/* Into the order of assay_compare_amounts(), in a time that goes with their number. Equal ones keep
 * their order. */
void assay_sort_amounts (AssayIndexedAmount *amounts, gsize count);
