#pragma once

#include <math.h>

#include "analyses.h"
#include "assay-error.h"
#include "checks.h"
#include "encoders.h"
#include "made-traces.h"
#include "scenes.h"
#include "scratch.h"
#include "traces.h"
#include "trials.h"

#define ADD_TEST(function) g_test_add_func ("/" #function, function)
