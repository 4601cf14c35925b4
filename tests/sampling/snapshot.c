/* Writes what a sampler would see of it to standard output: its registers in perf's order, the size
 * of its stack, that stack, and its mappings. It is C and C++, for x86-64. With an argument, it
 * does so in a signal handler. Tests find its lines by the words in their comments. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>

#define KEEP __attribute__ ((noinline))
#define NO_TAIL_CALL() __asm__ volatile("")

static char *stack_end;
static int is_by_signal;

#ifdef __cplusplus
namespace app
{
#endif

static KEEP void
take (int number)
{
#ifdef __x86_64__
  static const int order[] = { REG_RAX, REG_RBX, REG_RCX, REG_RDX, REG_RSI, REG_RDI,
                               REG_RBP, REG_RSP, REG_RIP, REG_R8,  REG_R9,  REG_R10,
                               REG_R11, REG_R12, REG_R13, REG_R14, REG_R15 };
  static ucontext_t context;
  const greg_t *registers = context.uc_mcontext.gregs;
  FILE *mappings = fopen ("/proc/self/maps", "r");
  size_t size;

  getcontext (&context);
  size = stack_end - (char *) registers[REG_RSP];
  for (size_t i = 0; i < sizeof order / sizeof *order; i++)
    (void) fwrite (&registers[order[i]], sizeof *registers, 1, stdout);
  (void) fwrite (&size, sizeof size, 1, stdout);
  (void) fwrite (stack_end - size, size, 1, stdout);
  for (int letter; (letter = getc (mappings)) != EOF;)
    putchar (letter);
#endif
  NO_TAIL_CALL ();
}

static inline __attribute__ ((always_inline)) void
inlined (void)
{
  if (is_by_signal)
    (void) raise (SIGUSR1);
  else
    take (0); /* in inlined */
  NO_TAIL_CALL ();
}

static KEEP int
compare (const void *a, const void *b)
{
  inlined (); /* in compare */
  return *(const int *) a - *(const int *) b;
}

#ifdef __cplusplus
}
using namespace app;
#endif

int
main (int argc, char **argv)
{
  struct sigaction action = { 0 };
  int pair[2] = { 2, 1 };

  stack_end = (char *) argv;
  is_by_signal = argc > 1;
  action.sa_handler = take;
  sigaction (SIGUSR1, &action, NULL);
  qsort (pair, 2, sizeof *pair, compare); /* in main */
  return pair[0] != 1;
}
