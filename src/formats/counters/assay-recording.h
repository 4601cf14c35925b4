#pragma once

/* The words of a recording, for its reader and its writer. docs/recording.md has the format. */

#define ASSAY_RECORDING_VERSION 1
#define ASSAY_RECORDING_SIGNATURE "# Assay recording, version "
#define ASSAY_RECORDING_FIRST_LINE ASSAY_RECORDING_SIGNATURE G_STRINGIFY (ASSAY_RECORDING_VERSION)
#define ASSAY_RECORDING_TIME_COLUMN "time_ns"
#define ASSAY_MAX_RECORDED_EVENTS 32

/* Keys of "# Key: value" lines, and so of the trial's metadata. */
#define ASSAY_RECORDING_COMMAND "Command"
#define ASSAY_RECORDING_MACHINE "Machine"
#define ASSAY_RECORDING_CLOCK "Clock MHz"
#define ASSAY_RECORDING_NOTE "Note"
#define ASSAY_RECORDING_STOPPED "Stopped"
#define ASSAY_RECORDING_EXIT_STATUS "Exit status"
#define ASSAY_RECORDING_SIGNAL "Signal"
