#pragma once

#include "assay-view.h"

/* Synthetic event traces, written by libotf and libotf2 from a few lines of text. Words are split
 * as a shell would. A line is one of these definitions:
 *
 *   clock TICKS_PER_SECOND             1000000 if absent, so that a tick is a microsecond
 *   function NAME [GROUP [FILE]]       only needed for a group, or if it is never called
 *   counter NAME [MODE [UNIT]]         accumulated (the default), increments or absolute
 *   thread NAME [PARENT]               PARENT is an earlier thread's number, from 0
 *   communicator THREAD...             numbered from 1. Number 0 has all threads without a parent
 *   streams N                          OTF: deals the threads out to N streams
 *   compressed                         OTF
 *
 * or else events of the latest thread:
 *
 *   120                                sets the time, in ticks
 *   +solve  -solve  -                  enters; leaves; leaves the innermost call
 *   >1:4096  <0:4096  >1:4096:7        sends bytes to a thread; receives from one; with a tag
 *   >1:64@5  !5  ?6  <0:64@6  ~5       OTF2: starts and completes a send with request 5; posts and
 *                                      completes a receive; cancels. OTF has only the messages
 *   {MPI_Bcast:0:8:0:1  }              begins and ends a collective. After its name may come the
 *                                      root, the bytes sent and received (8), and the communicator
 *   PAPI_TOT_INS=500                   samples a counter
 *   .                                  an event of another kind
 *
 * For example: "function MPI_Send MPI\n thread 'Rank 0'\n 0 +main 10 +MPI_Send >1:64 30 - 90 -". */

/* Both return the path of the anchor file, NAME.otf or NAME.otf2 in the scratch folder. In a build
 * without the library they fail the test. Thread i is process i + 1 in OTF, and in stream i + 1
 * unless there are fewer; in OTF2 it is location 128 i. */
const char *write_otf (const char *name, const char *description);
const char *write_otf2 (const char *name, const char *description);

typedef struct
{
  const char *id;
  const char *(*write) (const char *name, const char *description);
} TraceFormat;

/* Those that this build has, then one without an id. */
extern const TraceFormat trace_formats[];

#define load_otf(name, description) load_view (write_otf (name, description))

/* A line for each thread: "TIME:STACK" for each step, such as "0:main 10:main/solve 30:main 90:".
 */
const char *steps_of (AssayView *view);

/* A line for each message: "SENDER>RECEIVER SENT RECEIVED BYTES". */
const char *messages_of (AssayView *view);

/* A line for each node of the call tree: "EVENT INCLUSIVE". */
const char *tree_rows_of (AssayView *view);

/* Rank 0 reads until 500, and each rank then works for 100 before it sends on. */
#define CHAIN_OF_WAITS                                                                             \
  "function MPI_Init MPI\n function MPI_Send MPI\n function MPI_Recv MPI\n"                        \
  "thread 'Rank 0'\n 0 +main +MPI_Init 250 - +read_mesh 500 - +MPI_Send >1:64 510 - 900 -\n"       \
  "thread 'Rank 1'\n 0 +main +MPI_Init 250 - 300 +MPI_Recv 550 <0:64 - +solve 650 - "              \
  "+MPI_Send >2:32 660 - 900 -\n"                                                                  \
  "thread 'Rank 2'\n 0 +main +MPI_Init 250 - 300 +MPI_Recv 700 <1:32 - +solve 1000 - -\n"
