#pragma once

#include <glib.h>

/* The description in traces.h, parsed, for the writers of both formats. */

typedef struct
{
  guint64 time;
  guint thread;
  /* The word's first character, or '=' for a sample. */
  char kind;
  /* A function, a counter, a peer or a root; -1 for the innermost call. */
  int index;
  guint tag;
  double value;
  /* 0 for none. */
  guint request;
  /* Of a collective, whose value is the bytes sent. */
  guint operation, received, communicator;
} ScriptEvent;

typedef struct
{
  guint64 clock;
  guint n_streams;
  gboolean is_compressed;
  /* Of the words after the keyword. Each has three, of which the last can be NULL. */
  GPtrArray *functions, *counters, *threads;
  GArray *events;
  /* Each is an array of threads (guint). */
  GPtrArray *communicators;
} Script;

/* In the order of OTF2's numbers for them. Ends with NULL. */
extern const char *const script_operations[];

const Script *parse_script (const char *description);

static inline const char *
script_word (const GPtrArray *definitions, guint index, guint position)
{
  return ((char **) definitions->pdata[index])[position];
}

/* The first of @definitions with this word at @position, or -1. */
int script_find (const GPtrArray *definitions, guint position, const char *word);

/* A thread's parent, or -1. */
int script_parent (const Script *script, guint thread);
