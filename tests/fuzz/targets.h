#pragma once

#include "assay-view.h"

/* Stands between the files of an input that has several. */
#define PART_SEPARATOR "\n--part--\n"

/* One for each parser. It aborts where something is wrong. */
typedef struct
{
  /* For a reader, the id of its format. */
  const char *name;
  /* Returns whether the parser took the input. */
  gboolean (*run) (const char *input, gsize size);
} FuzzTarget;

/* Ends with one without a name. */
extern const FuzzTarget fuzz_targets[];

/* @folder is empty, and theirs to write in. Formulas and rules are tried on two of the @seeds. */
void fuzz_targets_start (const char *folder, const char *seeds);
void fuzz_targets_stop (void);
