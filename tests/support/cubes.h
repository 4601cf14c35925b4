#pragma once

#include <glib.h>

/* Synthetic Cube 4 profiles, built from the format's description. */

#define METRIC(id, type, name, value_type, unit)                                                   \
  "<metric id='" id "' type='" type "'><uniq_name>" name "</uniq_name><dtype>" value_type          \
  "</dtype><uom>" unit "</uom></metric>"
#define VISITS METRIC ("0", "EXCLUSIVE", "visits", "UINT64", "occ")
#define TIME METRIC ("1", "INCLUSIVE", "time", "DOUBLE", "usec")
#define REGION(id, name)                                                                           \
  "<region id='" id "' mod='a.c'><name>" name "</name><paradigm>user</paradigm></region>"
#define REGIONS                                                                                    \
  REGION ("1", "A")                                                                                \
  REGION ("2", "B") REGION ("3", "C") REGION ("4", "D") REGION ("5", "E") REGION ("6", "F")
/* Its id is never its position. */
#define NODE(region, children) "<cnode id='9" region "' calleeId='" region "'>" children "</cnode>"
#define LOCATION(id, rank)                                                                         \
  "<location Id='" id "'><name>T" id "</name><rank>" rank "</rank></location>"
#define PROCESS(rank, locations)                                                                   \
  "<locationgroup><name>P" rank "</name><rank>" rank "</rank>" locations "</locationgroup>"
#define ONE_THREAD PROCESS ("0", LOCATION ("0", "0"))
#define A_CALLS_B NODE ("1", NODE ("2", ""))

typedef struct
{
  GString *archive;
  gboolean is_big_endian, is_compressed, has_wrong_checksums;
} Cube;

void cube_add_member (Cube *cube, const char *name, const GString *content);

/* @rows is "POSITION VALUE VALUE,POSITION VALUE VALUE". A last row with the position * is not in
 * the index. */
void cube_add_metric (Cube *cube, guint id, guint width, const char *rows);

/* Adds the two empty blocks that end a tar archive, and returns the archive. */
GString *cube_end_archive (Cube *cube);

GString *encode_cube_anchor (const char *metrics, const char *nodes, const char *processes);
