#pragma once

#include <adwaita.h>

/* Takes @toast, and shows it in place of those before it, which would pass for news if they came
 * back. Every toast of @overlay must come through here. */
void assay_show_toast (AdwToastOverlay *overlay, AdwToast *toast);
