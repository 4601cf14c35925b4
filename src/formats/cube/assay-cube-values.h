#pragma once

#include "assay-cube-anchor.h"

/* One metric of a Cube profile: for some nodes of the call tree, a value on each location. */
typedef struct
{
  const AssayCubeMetric *metric;
  gboolean is_inclusive;
  /* For each row, the index of its node. */
  gsize n_rows;
  guint32 *nodes;

  /*< private >*/
  gsize n_locations;
  const struct _AssayCubeValueType *type;
  gboolean is_little_endian;
  const guint8 *rows;
  guint8 *inflated;
} AssayCubeValues;

/* Whether the metric is of a known kind whose values cannot be added up, such as a maximum or a
 * formula. */
gboolean assay_cube_metric_is_not_a_sum (const AssayCubeMetric *metric);

/* The indexes of the nodes in the order that inclusive metrics count them in. */
guint32 *assay_cube_order_inclusively (const AssayCatalogue *nodes, GError **error);

/* @index and @data may be NULL, which is an error; @data has to outlive the result. */
AssayCubeValues *assay_cube_values_new (const AssayCubeAnchor *anchor,
                                        const AssayCubeMetric *metric,
                                        const guint32 *inclusive_order, GBytes *index, GBytes *data,
                                        GError **error);
void assay_cube_values_free (AssayCubeValues *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayCubeValues, assay_cube_values_free)

/* NaN for a value that is not valid. */
double assay_cube_values_get (const AssayCubeValues *values, gsize row, gsize location);
