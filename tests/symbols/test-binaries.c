/* Builds a small program in many ways, and reads a sample of it that the program took itself. */

#include <sys/mman.h>
#include <sys/stat.h>
#include <utime.h>

#include "command.h"
#include "perf-files.h"
#include "samples.h"
#include "support.h"

#define N_REGISTERS 17
#define PROGRAM_COUNTER 8
#define ID_TEXT "0102030405060708090a0b0c0d0e0f1011121314"
#define WITH_ID " -Wl,--build-id=0x" ID_TEXT
#define BY_FILE "Some code is shown by its file, and not by function. "

static const guint8 build_id[20] = { 1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                     11, 12, 13, 14, 15, 16, 17, 18, 19, 20 };

static const char *
get_source (void)
{
  return source_path ("tests/sampling/snapshot.c");
}

static void
shell (const char *command)
{
  g_assert_true (run_shell (command, get_source ()));
}

/* Makes "app", or skips the test. */
static gboolean
build (const char *compiler, const char *options)
{
#ifdef __x86_64__
  g_autofree char *path = g_find_program_in_path (compiler);

  if (path != NULL)
    {
      shell (hold_printf ("%s -O2 %s \"$1\" -o app", compiler, options));
      return TRUE;
    }
#endif
  g_test_skip_printf ("It needs %s for x86-64", compiler);
  return FALSE;
}

static void
add_mappings (PerfFile *file, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    if (strstr (lines[i], " r-xp ") != NULL && strchr (lines[i], '/') != NULL)
      {
        char *at;
        guint64 start = g_ascii_strtoull (lines[i], &at, 16);
        guint64 end = g_ascii_strtoull (at + 1, &at, 16);

        perf_map (file, start, end - start, g_ascii_strtoull (at + strlen (" r-xp "), NULL, 16),
                  strchr (lines[i], '/'));
      }
}

/* With at most @limit bytes of the stack. */
static PerfFile *
sample_app (const char *arguments, gsize limit)
{
  PerfFile *file = perf_file_new ();
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (guint64));
  const guint64 *seen;
  guint64 size;

  shell (hold_printf ("./app %s >seen", arguments));
  seen = (const guint64 *) scratch_read ("seen");
  size = seen[N_REGISTERS];
  perf_make_local (file);
  perf_add_event (file, "cpu-clock",
                  (struct perf_event_attr){ PERF_CLOCK,
                                            .sample_type = PERF_USUAL_FIELDS | PERF_SAMPLE_REGS_USER
                                                           | PERF_SAMPLE_STACK_USER,
                                            .sample_regs_user = 0xFF01FF });
  add_mappings (file, (const char *) (seen + N_REGISTERS + 1) + size);
  g_array_append_vals (words, WORDS (0, PERF_SAMPLE_REGS_ABI_64));
  g_array_append_vals (words, seen, N_REGISTERS + 1 + size / 8);
  g_array_append_vals (words, WORDS (MIN (size, limit)));
  perf_add_raw_sample (file, PERF_RECORD_MISC_USER, seen[PROGRAM_COUNTER],
                       (const guint64 *) words->data, words->len);
  return file;
}

static AssayView *
load_app (void)
{
  return load_perf (sample_app ("", G_MAXSIZE));
}

static const char *
find_line (const char *function)
{
  const char *text = read_bytes (get_source ())->str;
  const char *mark = strstr (text, hold_printf ("/* in %s */", function));
  guint line = 1;

  for (; text < mark; text++)
    line += *text == '\n';
  return hold_printf ("%s snapshot.c:%u", function, line);
}

/* The C library's frames depend on whether its debug file is installed. */
static void
assert_fits_glob (const char *stack, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, stack))
    g_error ("\"%s\" does not match \"%s\"", stack, pattern);
}

static void
assert_has_lines (const char *scope)
{
  AssayView *view = load_app ();

  assert_fits_glob (first_site_of (view),
                    hold_printf ("_start>*>%s>*>%s%s>%s%s>%stake snapshot.c:*", find_line ("main"),
                                 scope, find_line ("compare"), scope, find_line ("inlined"),
                                 scope));
  assert_text (warnings_of (view), "");
}

static void
gcc_gives_inlined_frames_and_lines (void)
{
  static const char *const ways[] = { "-g",
                                      "-gdwarf-4 -no-pie",
                                      "-g -gz -flto",
                                      "-g -gsplit-dwarf",
                                      "-g -fno-asynchronous-unwind-tables",
                                      "-g -fuse-ld=mold" };

  for (guint i = 0; i < G_N_ELEMENTS (ways) && build ("gcc", ways[i]); i++)
    {
      g_test_message ("%s", ways[i]);
      assert_has_lines ("");
    }
}

static void
clang_does_too (void)
{
  if (build ("clang", "-g"))
    assert_has_lines ("");
}

static void
names_of_cpp_have_their_scopes (void)
{
  if (build ("g++", "-g -x c++"))
    assert_has_lines ("app::");
}

static void
a_debug_file_is_found_by_its_link (void)
{
  for (int has_id = 0;
       has_id < 2 && build ("gcc", has_id ? "-g" WITH_ID : "-g -Wl,--build-id=none"); has_id++)
    {
      shell (hold_printf ("mkdir -p .debug; objcopy --only-keep-debug --compress-debug-sections=%s "
                          "app .debug/parts; objcopy -S --add-gnu-debuglink=.debug/parts app",
                          has_id ? "zstd" : "zlib"));
      assert_has_lines ("");
      shell ("gcc -O0 -g \"$1\" -o .debug/parts");
      assert_fits_glob (first_site_of (load_app ()), "[app]>*>[app]>*>[app]");
    }
}

static void
symbols_alone_give_functions (void)
{
  if (build ("gcc", ""))
    assert_fits_glob (first_site_of (load_app ()), "_start>*>main>*>compare>take");
}

static void
a_signal_frame_is_crossed (void)
{
  if (build ("gcc", "-g"))
    assert_fits_glob (stacks_of (load_perf (sample_app ("signal", G_MAXSIZE))),
                      "10 0 TIME 1 _start>*>main>*>compare>inlined>*raise>*>take\n");
}

static void
a_short_copy_is_marked (void)
{
  PerfFile *file;

  if (!build ("gcc", "-g"))
    return;
  assert_fits_glob (stacks_of (load_perf (sample_app ("", 128))),
                    "10 0 TIME 1 [cut short]>*compare>inlined>take\n");
  file = sample_app ("", G_MAXSIZE);
  file->architecture = "vax";
  assert_text (stacks_of (load_perf (file)), "10 0 TIME 1 [cut short]>take\n");
}

static void
a_chain_that_ends_in_a_callee_is_marked (void)
{
  PerfFile *file;

  if (!build ("gcc", "-g"))
    return;
  file = sample_app ("", G_MAXSIZE);
  perf_add_event (file, "cycles", (struct perf_event_attr){ 0 });
  file->event = 1;
  perf_sample (file, ((const guint64 *) scratch_read ("seen"))[PROGRAM_COUNTER]);
  assert_contains (stacks_of (load_perf (file)), " cycles 1000 [cut short]>take\n");
  perf_add_event (
      file, "flat",
      (struct perf_event_attr){ .sample_type = PERF_USUAL_FIELDS & ~PERF_SAMPLE_CALLCHAIN });
  file->event = 2;
  perf_sample (file, ((const guint64 *) scratch_read ("seen"))[PROGRAM_COUNTER]);
  assert_contains (stacks_of (load_perf (file)), " flat 1000 take\n");
}

static void
assert_is_refused (PerfFile *file, const char *cause)
{
  AssayView *view = load_perf (file);

  assert_text (stacks_of (view), "10 0 TIME 1 [cut short]>[app]\n");
  assert_fits_glob (warnings_of (view), hold_printf (BY_FILE "%s: /*/app\n", cause));
}

static void
another_build_is_not_believed (void)
{
  PerfFile *file;

  if (!build ("gcc", "-g" WITH_ID))
    return;
  file = sample_app ("", G_MAXSIZE);
  file->build_id = build_id;
  file->build_id_path = hold_with (realpath (scratch_path ("app"), NULL), free);
  assert_contains (stacks_of (load_perf (file)), ">compare>inlined>take\n");
  build ("gcc", "-g");
  assert_is_refused (file, "Not the build that was recorded");
  shell ("rm app; mkfifo app");
  assert_is_refused (file, "Missing or unreadable here");
}

static void
without_a_build_id_a_file_has_to_be_old_and_local (void)
{
  PerfFile *file;

  if (!build ("gcc", "-g"))
    return;
  file = sample_app ("", G_MAXSIZE);
  file->host = "elsewhere";
  assert_is_refused (file, "Recorded without a build id, and perhaps not the same here");
  perf_make_local (file);
  g_assert_no_errno (utime (scratch_path ("app"), &(struct utimbuf){ 0, time (NULL) + 1000 }));
  assert_is_refused (file, "Not the build that was recorded");
}

static void
a_mapping_can_tell_its_file (void)
{
  guint64 id[3] = { sizeof build_id };
  struct stat status;

  if (!build ("gcc", WITH_ID))
    return;
  memcpy ((char *) id + 4, build_id, sizeof build_id);
  g_assert_no_errno (stat (scratch_path ("app"), &status));
  for (guint i = 0; i < 4; i++)
    {
      gboolean has_id = i >= 2, is_other = i % 2 == 1;
      PerfFile *file = perf_file_new_mapped ();

      perf_add_record (file, PERF_RECORD_MMAP2,
                       PERF_RECORD_MISC_USER | (has_id ? PERF_RECORD_MISC_MMAP_BUILD_ID : 0),
                       WORDS (PAIR (10, 10), 0x10000, 0x10000, 0, id[0],
                              (has_id ? id[1] : status.st_ino) + is_other, id[2], PROT_EXEC),
                       scratch_path ("app"));
      perf_sample (file, 0x11000);
      g_assert_cmpint (strstr (warnings_of (load_perf (file)), BY_FILE) != NULL, ==, is_other);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (gcc_gives_inlined_frames_and_lines);
  ADD_TEST (clang_does_too);
  ADD_TEST (names_of_cpp_have_their_scopes);
  ADD_TEST (a_debug_file_is_found_by_its_link);
  ADD_TEST (symbols_alone_give_functions);
  ADD_TEST (a_signal_frame_is_crossed);
  ADD_TEST (a_short_copy_is_marked);
  ADD_TEST (a_chain_that_ends_in_a_callee_is_marked);
  ADD_TEST (another_build_is_not_believed);
  ADD_TEST (without_a_build_id_a_file_has_to_be_old_and_local);
  ADD_TEST (a_mapping_can_tell_its_file);
  return g_test_run ();
}
