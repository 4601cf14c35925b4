#pragma once

#include "assay-result-page.h"

/* Who sends how much to whom, in the selected time. */
#define ASSAY_TYPE_MESSAGES_PAGE (assay_messages_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayMessagesPage, assay_messages_page, ASSAY, MESSAGES_PAGE, AssayResultPage)
