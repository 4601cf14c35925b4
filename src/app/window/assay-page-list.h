#pragma once

#include "assay-page.h"

/* The window's pages, and the groups that they are shown in. */

typedef enum
{
  ASSAY_GROUP_OVERVIEW,
  ASSAY_GROUP_CODE,
  ASSAY_GROUP_THREADS,
  ASSAY_GROUP_TIMELINE,
  ASSAY_GROUP_COUNTERS,
  /* From here on they are about several trials. */
  ASSAY_GROUP_COMPARE,
  ASSAY_GROUP_STUDY,
  ASSAY_N_GROUPS
} AssayGroupId;

/* The texts of both are not translated yet. */
typedef struct
{
  /* The name is that in the action win.group. */
  const char *name, *title, *icon, *tooltip;
} AssayGroupInfo;

typedef struct
{
  /* That in the action win.page. */
  const char *name;
  const char *title;
  AssayGroupId group;
  GType (*get_type) (void);
  /* What to do for a trial that has nothing for the page. NULL if that cannot be. */
  const char *advice;
  /* Where this is FALSE, the page gets no button, and shows only if it is asked for by name. NULL
   * for always. */
  gboolean (*has_much_to_say) (const AssayProfile *profile);
} AssayPageInfo;

extern const AssayGroupInfo assay_page_groups[ASSAY_N_GROUPS];
/* In the order of their buttons, up to one without a name. */
extern const AssayPageInfo assay_page_list[];
