#pragma once

#include "assay-catalogue.h"
#include "assay-input.h"

/* What a Cube profile's anchor.xml defines. Each string is "" where the file has none. */

typedef struct
{
  const char *id, *type, *name, *value_type, *unit;
} AssayCubeMetric;

typedef struct
{
  const char *name, *paradigm, *role, *file;
  /* 0 for none. */
  guint32 first_line;
} AssayCubeRegion;

/* A node of the call tree. */
typedef struct
{
  /* An index, or ASSAY_NO_INDEX. */
  guint32 parent;
  guint64 region;
} AssayCubeNode;

typedef struct
{
  const char *name, *rank, *type;
  /* Of a process: its host. */
  const char *host;
  /* Of a location: its column in the data, and its process's index. */
  guint64 id;
  guint32 process;
} AssayCubePlace;

typedef struct
{
  /* In document order, which for the nodes is preorder. Regions and nodes are also found by id. */
  AssayCatalogue metrics, regions, nodes, processes, locations;

  /*< private >*/
  GStringChunk *pool;
} AssayCubeAnchor;

/* @content may be gzipped. The attributes of the whole become the trial's metadata. */
gboolean assay_cube_anchor_parse (AssayCubeAnchor *anchor, AssayLoad *load, GBytes *content,
                                  GError **error);
void assay_cube_anchor_clear (AssayCubeAnchor *anchor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayCubeAnchor, assay_cube_anchor_clear)
