#pragma once

#include "assay-cursor.h"
#include "assay-load-context.h"

/* What a perf.data says, whether in its header or in its records, and the trial that it makes. */
typedef struct _AssayPerfSession AssayPerfSession;

typedef enum
{
  ASSAY_PERF_FEATURE_BUILD_IDS = 2,
  ASSAY_PERF_FEATURE_HOST = 3,
  ASSAY_PERF_FEATURE_KERNEL = 4,
  ASSAY_PERF_FEATURE_VERSION = 5,
  ASSAY_PERF_FEATURE_ARCHITECTURE = 6,
  ASSAY_PERF_FEATURE_PROCESSOR = 8,
  ASSAY_PERF_FEATURE_COMMAND = 11,
  ASSAY_PERF_FEATURE_EVENT_NAMES = 12,
  ASSAY_PERF_FEATURE_FOLDER = 24,
} AssayPerfFeature;

/* @written is when the file was last changed, in seconds since 1970. */
AssayPerfSession *assay_perf_session_new (AssayLoad *load, gint64 written);
void assay_perf_session_free (AssayPerfSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayPerfSession, assay_perf_session_free)

/* A perf_event_attr of any size. */
gboolean assay_perf_session_add_event (AssayPerfSession *session, const guint8 *attr, gsize size,
                                       GError **error);
/* Those of the event that was added last. */
gboolean assay_perf_session_add_ids (AssayPerfSession *session, AssayCursor ids, GError **error);

/* Ignores all but those above. */
void assay_perf_session_take_feature (AssayPerfSession *session, guint64 feature,
                                      AssayCursor content);

/* A whole record, the kernel's or perf's own, that is not compressed. */
gboolean assay_perf_session_take_record (AssayPerfSession *session, const guint8 *record,
                                         GError **error);

gboolean assay_perf_session_finish (AssayPerfSession *session, GError **error);
