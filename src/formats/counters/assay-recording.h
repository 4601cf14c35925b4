#pragma once

#include "assay-profile.h"

/* The words of a recording, for its reader and its writer. docs/recording.md has the format. */

#define ASSAY_RECORDING_VERSION_WITHOUT_STACKS 1
#define ASSAY_RECORDING_VERSION 2
#define ASSAY_RECORDING_SIGNATURE "# Assay recording, version "
#define ASSAY_RECORDING_TIME_COLUMN "time_ns"
#define ASSAY_MAX_RECORDED_EVENTS 32
/* In bytes: a name or a path of a frame. */
#define ASSAY_MAX_RECORDED_TEXT 16384

/* Keys of "# Key: value" lines, and so of the trial's metadata. */
#define ASSAY_RECORDING_COMMAND "Command"
#define ASSAY_RECORDING_MACHINE "Machine"
#define ASSAY_RECORDING_CLOCK "Clock MHz"
#define ASSAY_RECORDING_METRICS ASSAY_SAMPLED_KEY
#define ASSAY_RECORDING_NOTE "Note"
#define ASSAY_RECORDING_NO_MIPS "No MIPS"
#define ASSAY_RECORDING_STOPPED "Stopped"
#define ASSAY_RECORDING_EXIT_STATUS "Exit status"
#define ASSAY_RECORDING_SIGNAL "Signal"

/* Those of a rank, and the name of its file in the run's folder. */
#define ASSAY_RECORDING_RANK "Rank"
#define ASSAY_RECORDING_RANKS "Ranks"
#define ASSAY_RECORDING_JOB "Job"
#define ASSAY_RECORDING_HOST "Host"
#define ASSAY_RECORDING_START "Start us"
#define ASSAY_RECORDING_ENDING ".assay"
#define ASSAY_RANK_FILE_PREFIX "rank-"

/* The lines of call stacks begin with these, and a space. */
#define ASSAY_LINE_TEXT "#text"
#define ASSAY_LINE_THREAD "#thread"
#define ASSAY_LINE_NAME "#name"
#define ASSAY_LINE_FRAME "#frame"
#define ASSAY_LINE_STACK "#stack"
#define ASSAY_LINE_SAMPLE "#sample"
#define ASSAY_LINE_STATE "#state"

/* What a frame stands for. */
typedef enum
{
  ASSAY_RECORDED_CODE,
  ASSAY_RECORDED_KERNEL,
  ASSAY_RECORDED_UNSAMPLED,
  ASSAY_N_RECORDED_KINDS,
} AssayRecordedKind;
