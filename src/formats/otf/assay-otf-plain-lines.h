#pragma once

#include "assay-otf-file.h"

typedef enum
{
  ASSAY_OTF_OTHER_LINE,
  ASSAY_OTF_ENTER,
  ASSAY_OTF_LEAVE,
} AssayOtfCall;

/* Takes the next enter or leave from @buffer as libotf would, with the times and processes before
 * it, provided that each is a line of the shortest form. Any other line is left for the library,
 * and so is filling the buffer. */
AssayOtfCall assay_otf_take_plain_call (OTF_RBuffer *buffer, guint32 *function);
