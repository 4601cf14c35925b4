#pragma once

#include "assay-request.h"

/* Adds the options of the commands about threads, call trees and scaling. */
void assay_request_add_parallel_options (AssayRequest *request, AssayOptionSets sets,
                                         GOptionGroup *group);
