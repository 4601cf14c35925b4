#pragma once

#include "assay-view.h"

/* A .trial file, and its content after the header, inflated. */
#define TRIAL_HEADER_SIZE 12
GString *encode_trial (AssayView *view);
GString *inflate_trial (const GString *file);

/* The trial, written in that format and opened again. */
AssayView *copy_as_trial_file (AssayView *view);
AssayView *copy_as_ppk (AssayView *view);
