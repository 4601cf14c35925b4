/* libFuzzer's way into the targets. build-aux/fuzz sets the environment. */

#include <stdint.h>

#include "exercise.h"
#include "targets.h"

int LLVMFuzzerTestOneInput (const uint8_t *input, size_t size);

static const FuzzTarget *
start (void)
{
  const FuzzTarget *target = fuzz_targets;

  while (target->name != NULL && g_strcmp0 (target->name, g_getenv ("FUZZ_TARGET")) != 0)
    target++;
  if (target->name == NULL)
    g_error ("FUZZ_TARGET names no target");
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  exercise_draws = g_getenv ("FUZZ_DRAW") != NULL;
  fuzz_targets_start (g_getenv ("FUZZ_SCRATCH"), g_getenv ("FUZZ_SEEDS"));
  return target;
}

int
LLVMFuzzerTestOneInput (const uint8_t *input, size_t size)
{
  static const FuzzTarget *target;

  if (target == NULL)
    target = start ();
  target->run ((const char *) input, size);
  return 0;
}
