#include "assay-report-command.h"

#include "assay-diagnose-command.h"
#include "assay-story.h"
#include "assay-terminal.h"

gboolean
assay_run_report (AssayRequest *request, GError **error)
{
  g_autoptr (GError) wrong_name = NULL;
  g_autoptr (AssayRuleSet) rules = NULL;
  g_autoptr (AssayReport) report = NULL;
  g_autoptr (GPtrArray) faulty = NULL;
  AssayReportFormat format;

  if (!assay_report_format_from_path (request->output, &format, &wrong_name))
    return assay_fail_usage (error, "%s", wrong_name->message);
  rules = assay_request_load_rules (request, error);
  if (rules == NULL)
    return FALSE;
  faulty = assay_rule_set_list_skipped (rules);
  for (guint i = 0; i < faulty->len; i++)
    {
      g_autofree char *message = assay_skipped_rule_describe (faulty->pdata[i]);

      assay_terminal_warn (NULL, message);
    }
  report = assay_story_tell (&(AssayStory){ { request->views[0], request->views[1] },
                                            rules,
                                            request->query.metric,
                                            request->is_weak },
                             NULL, error);
  return report != NULL && assay_report_save (report, request->output, NULL, error);
}
