#pragma once

#include <glib.h>

/* One line of `perf script`. Which fields it has is the user's choice, so they are told by their
 * shapes, and where those are alike by the widths that perf gives them. */

typedef enum
{
  ASSAY_SCRIPT_BLANK,
  ASSAY_SCRIPT_COMMENT,
  /* A sample, with its code unless a call chain follows. */
  ASSAY_SCRIPT_SAMPLE,
  /* One frame of that chain, the innermost first. */
  ASSAY_SCRIPT_FRAME,
  /* The source line of the code before it. */
  ASSAY_SCRIPT_SOURCE,
  /* Of a mapping, a switch or the like. */
  ASSAY_SCRIPT_OTHER_RECORD,
  ASSAY_SCRIPT_UNKNOWN,
} AssayScriptLineKind;

/* The texts lie in the line, and are NULL where it lacks them. */
typedef struct
{
  AssayScriptLineKind kind;
  char *thread_name, *event;
  /* An address and what follows it; or a file and a line. */
  char *code;
  gboolean has_ids, has_time, has_period;
  guint32 pid, tid;
  /* The time is in microseconds. */
  double time, period;
} AssayScriptLine;

/* Changes @text. */
void assay_script_line_parse (AssayScriptLine *line, char *text);

typedef struct
{
  guint64 address;
  /* NULL where perf does not know them, or was not asked. */
  char *symbol, *module;
  gboolean is_inlined;
} AssayScriptCode;

/* Of the code of a sample or a frame. Changes @text. */
void assay_script_code_parse (AssayScriptCode *code, char *text);

/* Of the code of a source line. Changes @text into the file, and returns the line; 0 if unknown. */
guint32 assay_script_source_parse (char *text, gboolean *is_inlined);
