#pragma once

#include "assay-library-browser.h"

typedef enum
{
  ASSAY_OPEN_TO_LOOK,
  /* Two names are the two sides. Of one name or more than two, the trial that was added first is A,
   * and the last of its kind B. */
  ASSAY_OPEN_TO_COMPARE,
  ASSAY_OPEN_TO_SCALE,
  /* As the last, if the trials have several sizes. Otherwise only one of them is opened. */
  ASSAY_OPEN_TO_STUDY,
} AssayOpenPurpose;

/* Opens the trials under these names, and goes to the page for them when they have loaded. */
void assay_open_stored (AssayLibraryBrowser *browser, const char *const *names,
                        AssayOpenPurpose purpose);

/* Opens two lists of locations, stored or not, and compares them as repeated runs. Takes a floating
 * @sides, of the type aaay. */
void assay_open_to_compare (AssayLibraryBrowser *browser, GVariant *sides);
