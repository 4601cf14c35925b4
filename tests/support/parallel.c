#include "parallel.h"

#include "profiles.h"
#include "support.h"

const char *
write_two_jobs (const char *name)
{
  GString *threads = hold_bytes ("main 1 0/100; solve 1 80; MPI_Init() 1 10; MPI_Wait() 1 10", -1);

  for (guint rank = 1; rank < 8; rank++)
    g_string_append (threads, rank % 2 == 0 ? "| main 1 0/100; solve 1 80; MPI_Wait() 1 20"
                                            : "| main 1 0/100; fft 1 40; MPI_Wait() 1 60");
  return write_profile (name, "TIME", threads->str);
}

const char *
write_run_of_size (guint n_ranks)
{
  GString *threads = hold_bytes ("", 0);

  for (guint rank = 0; rank < n_ranks; rank++)
    g_string_append_printf (threads, "%smain 1 0/%u; solve 1 %u; MPI_Wait() 1 10",
                            rank > 0 ? "|" : "", 800 / n_ranks + 10, 800 / n_ranks);
  return write_profile (hold_printf ("on-%u", n_ranks), "TIME", threads->str);
}

AssayWorkload *
workload_of (AssayView *view)
{
  g_autoptr (GError) error = NULL;
  AssayWorkload *workload = assay_workload_new (view, NULL, &error);

  g_assert_no_error (error);
  return hold_with (workload, (GDestroyNotify) assay_workload_unref);
}

AssayClusters *
clusters_of (AssayView *view, const AssayClusterOptions *options)
{
  static const AssayClusterOptions usual = ASSAY_CLUSTER_OPTIONS_INIT;
  g_autoptr (GError) error = NULL;
  AssayClusters *clusters =
      assay_clusters_new (workload_of (view), options != NULL ? options : &usual, &error);

  g_assert_no_error (error);
  return hold_with (clusters, (GDestroyNotify) assay_clusters_unref);
}

AssayCallTree *
call_tree_of (AssayView *a, AssayView *b, const AssayCallTreeOptions *options)
{
  g_autoptr (GError) error = NULL;
  AssayCallTree *tree = assay_call_tree_new (
      a, b, options != NULL ? options : &(AssayCallTreeOptions){ .with_calls = TRUE }, &error);

  g_assert_no_error (error);
  return hold_with (tree, (GDestroyNotify) assay_call_tree_unref);
}

AssayScaling *
scaling_of (gboolean is_weak, ...)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  AssayScaling *scaling;
  va_list arguments;

  va_start (arguments, is_weak);
  for (AssayView *view = va_arg (arguments, AssayView *); view != NULL;
       view = va_arg (arguments, AssayView *))
    g_ptr_array_add (views, view);
  va_end (arguments);
  scaling = assay_scaling_new (views, &(AssayScalingOptions){ .is_weak = is_weak }, &error);
  g_assert_no_error (error);
  return hold_with (scaling, (GDestroyNotify) assay_scaling_unref);
}
