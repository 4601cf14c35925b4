#pragma once

#include "assay-catalogue.h"
#include "assay-input.h"

/* What the files of one run say: costs of functions, of calls between them, and of lines. Names are
 * indexes into @names, where 0 is none. */

#define ASSAY_CALLGRIND_MAX_EVENTS 64
#define ASSAY_CALLGRIND_UNKNOWN "???"

/* A function as a file names it, which is with its level of recursion and perhaps its callers. */
typedef struct
{
  guint32 object, file, name;
  guint32 first_line;
  /* Whether it has a block of its own, and is not only called. */
  gboolean is_defined;
} AssayCallgrindContext;

/* Each of these has a cost for each event. */
typedef struct
{
  guint32 context;
  double costs[];
} AssayCallgrindNode;

/* Between nodes. */
typedef struct
{
  guint32 caller, callee;
  double calls;
  double costs[];
} AssayCallgrindEdge;

/* The costs of the line itself, or with an @edge those of the calls that it makes. */
typedef struct
{
  guint32 node, edge, file, number;
  double costs[];
} AssayCallgrindLine;

typedef struct
{
  guint32 number;
  AssayCatalogue nodes, edges, lines;
} AssayCallgrindThread;

static inline const AssayCallgrindNode *
assay_callgrind_node (const AssayCallgrindThread *thread, gsize index)
{
  return assay_catalogue_at (&thread->nodes, index);
}

static inline const AssayCallgrindEdge *
assay_callgrind_edge (const AssayCallgrindThread *thread, gsize index)
{
  return assay_catalogue_at (&thread->edges, index);
}

typedef struct
{
  char *name;
  /* What makes the file's costs values of the unit. */
  double factor;
  AssayUnit unit;
  gboolean is_clock;
} AssayCallgrindEvent;

typedef struct
{
  GPtrArray *names;
  GArray *events;
  AssayCatalogue contexts, threads;
  gboolean has_calls;
  /* Other writers' names may hold an apostrophe that means nothing. */
  gboolean is_of_other_tool;

  /*< private >*/
  GHashTable *indexes;
  /* Number the pairs that are parts of the catalogues' ids. */
  AssayIdMap files_of_objects, files_of_calls;
} AssayCallgrindGraph;

AssayCallgrindGraph *assay_callgrind_graph_new (void);
void assay_callgrind_graph_free (AssayCallgrindGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayCallgrindGraph, assay_callgrind_graph_free)

/* Adds a file. Its metadata and warnings go to the load's trial, and those name it @label. */
gboolean assay_callgrind_graph_read (AssayCallgrindGraph *graph, AssayLoad *load, AssayInput *input,
                                     const char *label, GError **error);

/* Gives the load's trial its profile. */
gboolean assay_callgrind_graph_finish (AssayCallgrindGraph *graph, AssayLoad *load, GError **error);
