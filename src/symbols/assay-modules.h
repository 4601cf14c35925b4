#pragma once

#include "assay-binary.h"
#include "assay-tracker.h"

/* Something that a process has mapped as code: one version of a file, the vdso, or memory. */
typedef struct
{
  char *path;
  /* NULL and 0 where the records do not say. */
  char *build_id;
  guint64 inode;
  gboolean is_anonymous;

  gboolean was_sought;
  AssayBinary *binary;

  /* For the stack maker: its place for each offset, and the one for code without a name. */
  AssayIdMap places;
  guint32 nameless_place;
} AssayModule;

/* All that the records name. It decides whether a file of this machine is the one that ran. */
typedef struct _AssayModules AssayModules;

/* @origin must outlive it, and may be filled in later. */
AssayModules *assay_modules_new (const AssayRecordOrigin *origin);
void assay_modules_free (AssayModules *modules);

void assay_modules_expect_build_id (AssayModules *modules, const char *path, const char *build_id);

/* The same one for the same arguments. It opens nothing. */
AssayModule *assay_modules_get (AssayModules *modules, const char *path, const char *build_id,
                                guint64 inode);

/* Sets the module's binary, if that can be found. */
void assay_modules_seek (AssayModules *modules, AssayModule *module);

/* Of the files that were sought in vain; NULL if there are none. */
char *assay_modules_explain_missing (const AssayModules *modules);
