#pragma once

#include <math.h>

#include "assay-error.h"
#include "checks.h"
#include "encoders.h"
#include "scratch.h"
#include "trials.h"
