#pragma once

#include <adwaita.h>

#include "assay-clusters.h"

/* The controls of a clustering. Emits "edited" when the user changes one. */
#define ASSAY_TYPE_CLUSTER_SETTINGS (assay_cluster_settings_get_type ())
G_DECLARE_FINAL_TYPE (AssayClusterSettings, assay_cluster_settings, ASSAY, CLUSTER_SETTINGS, AdwBin)

/* Shows the options, with the features that they led to. */
void assay_cluster_settings_show (AssayClusterSettings *self, const AssayClusterOptions *options,
                                  const AssayClusters *clusters);
const AssayClusterOptions *assay_cluster_settings_get_options (AssayClusterSettings *self);
