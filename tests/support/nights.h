#pragma once

#include <glib.h>

/* A synthetic run of one thread in the scratch folder @name, which spends 600 ms in solve and
 * @assemble ms in assemble, each with a little noise. @metadata is as in "commit=a;host=b". */
const char *write_night (const char *name, double assemble, const char *metadata);

/* The runs FOLDER/night-1 and so on, for each number in @assemble. Each has a commit of its own,
 * and from the seventh on another compiler. Returns the folder. */
const char *write_nights (const char *folder, const char *assemble);

#define BROKEN_AT_7 "400 400 400 400 400 400 600 600 600 600 600 600"
