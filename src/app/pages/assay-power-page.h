#pragma once

#include "assay-page.h"

/* A profile's power and energy by the model; for two, the events that got worse. */
#define ASSAY_TYPE_POWER_PAGE (assay_power_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayPowerPage, assay_power_page, ASSAY, POWER_PAGE, AssayPage)
