#pragma once

#include "assay-diagnosis.h"
#include "assay-page.h"

/* Diagnoses one trial or a pair, and lists the findings. A click on one opens its evidence. Emits
 * "diagnosed" once it has. With the property "brief" it has the first three, on two lines each. */
#define ASSAY_TYPE_FINDING_LIST (assay_finding_list_get_type ())
G_DECLARE_FINAL_TYPE (AssayFindingList, assay_finding_list, ASSAY, FINDING_LIST, AssayPage)

/* NULL until there is one. */
const AssayDiagnosis *assay_finding_list_get_diagnosis (AssayFindingList *self);
/* Those that it does not list too. */
guint assay_finding_list_count (AssayFindingList *self);

/* Makes a brief list show as much as has room in this size. */
void assay_finding_list_fit (AssayFindingList *self, int width, int height);
