#pragma once

#include <glib.h>

typedef struct
{
  int status;
  const char *out, *err;
} Outcome;

/* Runs the real assay-cli in the scratch folder, with its configuration in "config" there.
 * @arguments are split as a shell would. */
Outcome run_in_language (const char *language, const char *locale, const char *arguments);
/* Messages stay in English whatever the numbers look like. */
Outcome run_in_locale (const char *locale, const char *arguments);
Outcome run (const char *arguments);

/* Under a limit of setrlimit(), as after ulimit. */
Outcome run_with_limit (int resource, guint64 limit, const char *arguments);

/* Bound by files' permissions, and by the limits on perf events, even where the tests run as root.
 * The status is 127 if that cannot be had. */
Outcome run_unprivileged (const char *arguments);

/* Runs @command under Open MPI in the scratch folder, on this machine alone. @transport is "vader"
 * for shared memory, or "tcp" for the loopback interface. */
Outcome run_ranks (guint n_ranks, const char *transport, const char *command);

/* In the scratch folder, with @argument as $1. Returns whether every command succeeded. */
gboolean run_shell (const char *script, const char *argument);

/* Standard output, of a command that has to succeed without a message. */
const char *output_of (const char *arguments);

/* What "chart" draws with these arguments. */
const char *svg_of (const char *arguments);

/* A command line, a part of what it says on standard error, and its exit status. */
typedef struct
{
  const char *arguments, *message;
  int status;
} Complaint;

void assert_complaints (const Complaint *cases, guint n_cases);

/* The inputs that the tests' commands name: the profiles "a", "b" and "cycles.ppk", and the
 * traces "a.pec" and "b.pec". */
void write_inputs (void);
