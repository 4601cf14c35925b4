#pragma once

#include "assay-json.h"

/* How much of a file is looked at to recognise it. */
#define ASSAY_HEAD_SIZE 8192
#define ASSAY_JSON_SIGN_DEPTH 3

/* A reader fills load->trial. To add a format, define one of these and list it in assay-load.c. */
typedef struct
{
  /* Stable: `assay-cli info` prints it. */
  const char *id;
  const char *title;

  /* @head is the start of the content, inflated if the file is gzipped. NULL takes any file. */
  gboolean (*recognises_file) (const char *head, gsize length);
  /* In its place, for JSON, whose keys come in any order: whether this part shows the format. It is
   * asked of every part down to ASSAY_JSON_SIGN_DEPTH, however late in the file. With both,
   * recognises_file() is only asked about JSON that has a fault before any sign. */
  gboolean (*recognises_json) (const AssayJsonPart *part);
  /* For a run of several files, one of which may be empty. */
  gboolean (*recognises_empty_file) (const char *path);
  /* NULL in a build without @library. */
  gboolean (*read_file) (AssayLoad *load, AssayInput *input, GError **error);
  const char *library;

  /* The files by which a folder is known to hold a run, for messages. NULL if it never is. */
  const char *names_in_folder;
  /* Whether that is a glob for one file, which stands for the run. The folder then opens that file,
   * and read_file() finds its path in load->origin. */
  gboolean has_main_file;
  /* What a tool calls the main file of every run, so that the folder names the trial; or NULL. */
  const char *stock_name;
  /* For a run of many files that are all alike. */
  gboolean (*recognises_folder) (const char *folder);
  gboolean (*read_folder) (AssayLoad *load, const char *folder, GError **error);

  /* Whether the reader can take one share of the threads. */
  gboolean has_shares;
} AssayFormat;
