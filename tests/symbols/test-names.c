#include <glib/gstdio.h>
#include <unistd.h>

#include "assay-symbol-name.h"
#include "perf-files.h"
#include "samples.h"
#include "support.h"

static void
the_pieces_of_a_function_have_one_name (void)
{
  static const char *const cases[][2] = {
    { "__GI___clone3", "__clone3" },
    { "clock_gettime@@GLIBC_2.17", "clock_gettime" },
    { "memcpy@GLIBC_2.2.5", "memcpy" },
    { "memcpy@plt", "memcpy@plt" },
    { "sort.part.0.isra.12.cold", "sort" },
    { "main._omp_fn.0", "main._omp_fn.0" },
    { "f", "f" },
    { ".cold", ".cold" },
    { "_ZN3app4stepEi.constprop.0", "app::step" },
    { "_ZN4core3fmt5write17h0123456789abcdefE.llvm.123", "core::fmt::write" },
    { "_RNvCs1234_3app4step", "app::step" },
    { "JS:~fib /a.js:1:2", "fib /a.js:1:2" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (hold_text (assay_tidy_symbol (cases[i][0])), cases[i][1]);
}

static void
the_plainest_alias_wins (void)
{
  g_assert_true (assay_symbol_is_plainer ("malloc", "__libc_malloc"));
  g_assert_true (assay_symbol_is_plainer ("MPI_Send", "PMPI_Send"));
  g_assert_true (assay_symbol_is_plainer ("free@@GLIBC_2.2.5", "cfree"));
  g_assert_true (assay_symbol_is_plainer ("__vdso_time", "time"));
  g_assert_false (assay_symbol_is_plainer ("_IO_puts", "puts"));
}

static void
remove_file (gpointer path)
{
  g_unlink (path);
  g_free (path);
}

/* With a stack copy in which each frame points to the next, as on both architectures. */
static PerfFile *
sample_jit_code (const char *architecture)
{
  gboolean is_arm = g_str_equal (architecture, "aarch64");
  PerfFile *file = perf_file_new ();

  perf_make_local (file);
  file->architecture = architecture;
  perf_add_event (file, "cpu-clock",
                  (struct perf_event_attr){ PERF_CLOCK,
                                            .sample_type = PERF_USUAL_FIELDS | PERF_SAMPLE_REGS_USER
                                                           | PERF_SAMPLE_STACK_USER,
                                            .sample_regs_user = is_arm ? 13ULL << 29 : 7 << 6 });
  perf_at (file, getpid (), getpid (), 0);
  perf_map (file, 0x1000, 0x1000, 0, "//anon");
  /* AArch64 may sign a return address in its upper bits. */
  perf_add_raw_sample (file, PERF_RECORD_MISC_USER, 0x1010,
                       WORDS (0, PERF_SAMPLE_REGS_ABI_64, 0x9000, 0x9000, 0x1010, 32, 0x9010,
                              0x1200 | (guint64) is_arm << 50, 0, 0x1800, 32));
  return file;
}

static const char *
stack_of (PerfFile *file)
{
  return first_site_of (load_perf (file));
}

static void
jit_code_is_named_by_its_map (void)
{
  const char *path = hold_with (g_strdup_printf ("/tmp/perf-%d.map", getpid ()), remove_file);
  const char *lines =
      "1000 100 stale\nnonsense\n0x1100 0x100 outer one\n1000 20 JS:*inner\n1700 200 unfin";
  PerfFile *file = sample_jit_code ("x86_64");

  g_assert_true (g_file_set_contents (path, lines, -1, NULL));
  assert_text (stack_of (file), "[JIT code]>outer one>inner");
  assert_text (stack_of (sample_jit_code ("aarch64")), "[JIT code]>outer one>inner");

  file->host = "elsewhere";
  assert_text (stack_of (file), "[JIT code]");

  g_unlink (path);
  g_assert_no_errno (symlink (scratch_write ("map", lines), path));
  assert_text (stack_of (sample_jit_code ("x86_64")), "[JIT code]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_pieces_of_a_function_have_one_name);
  ADD_TEST (the_plainest_alias_wins);
  ADD_TEST (jit_code_is_named_by_its_map);
  return g_test_run ();
}
