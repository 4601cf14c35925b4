#pragma once

#include "assay-request.h"

/* A command has one of the three functions. */
typedef struct
{
  /* One word or two. */
  const char *name;
  const char *summary;

  AssayOptionSets options;

  AssayTable *(*make_table) (AssayRequest *request, GError **error);
  AssayChart *(*make_chart) (AssayRequest *request, GError **error);
  gboolean (*run) (AssayRequest *request, GError **error);
} AssayCommand;

/* Ends with an entry that has no name. */
extern const AssayCommand assay_commands[];
