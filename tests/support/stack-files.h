#pragma once

#include <glib.h>

/* Synthetic pprof files, written and read with none of Assay's own code. */

/* Of words such as "1{ 1=1 2=2 } 6='cpu' 2{ 1[ 7 8 ] 2=-5 }": a message, a number, a string and a
 * packed list, each after the number of its field. Not gzipped. */
GString *encode_protobuf (const char *words);

/* The types "samples" and "cpu", and the functions main, solve and sort of /bin/app, whose ids are
 * also those of their locations: 1, 2 and 300. Strings go on at 11. */
#define PPROF_DEFINITIONS                                                                          \
  "1{ 1=1 2=2 } 1{ 1=3 2=4 } 11{ 1=3 2=4 } 12=1000 3{ 1=1 5=5 } "                                  \
  "4{ 1=1 2=1 4{ 1=1 2=3 } } 4{ 1=2 2=1 4{ 1=2 2=8 } } 4{ 1=300 2=1 4{ 1=300 2=21 } } "            \
  "5{ 1=1 2=6 4=9 5=1 } 5{ 1=2 2=7 4=9 5=6 } 5{ 1=300 2=8 4=9 5=20 } "                             \
  "6='' 6='samples' 6='count' 6='cpu' 6='nanoseconds' 6='/bin/app' 6='main' 6='solve' 6='sort' "   \
  "6='a.c' 6='thread' "

/* Of a gzipped file: a line "NAME/UNIT" for each type, with a * after the default. Then a sorted
 * line "outer:LINE;inner:LINE VALUE VALUE KEY=TEXT" for each sample, where a line of 0 is left out.
 */
const char *decode_pprof (const GString *file);
