#include "assay-report-command.h"

#include "assay-diagnose-command.h"
#include "assay-story.h"

gboolean
assay_run_report (AssayRequest *request, GError **error)
{
  g_autoptr (GError) wrong_name = NULL;
  g_autoptr (AssayRuleSet) rules = NULL;
  g_autoptr (AssayReport) report = NULL;
  AssayReportFormat format;

  if (!assay_report_format_from_path (request->output, &format, &wrong_name))
    return assay_fail_usage (error, "%s", wrong_name->message);
  rules = assay_request_load_rules (request, error);
  if (rules != NULL)
    report = assay_story_tell (&(AssayStory){ { request->views[0], request->views[1] },
                                              rules,
                                              request->query.metric,
                                              request->is_weak },
                               NULL, error);
  return report != NULL && assay_report_save (report, request->output, NULL, error);
}
