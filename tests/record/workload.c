/* A command to record. It works in its main thread, in two more and in a grandchild, and then
 * prints the microseconds of processor time that the kernel has charged to them all. */

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define NANOSECONDS_EACH 150000000L

static void *
work (void *unused)
{
  struct timespec used;

  do
    {
      for (volatile int i = 0; i < 100000; i++)
        continue;
      clock_gettime (CLOCK_THREAD_CPUTIME_ID, &used);
    }
  while (used.tv_sec == 0 && used.tv_nsec < NANOSECONDS_EACH);
  return NULL;
}

static long
count_microseconds (int whose)
{
  struct rusage usage;

  getrusage (whose, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000L + usage.ru_utime.tv_usec
         + usage.ru_stime.tv_usec;
}

int
main (void)
{
  pthread_t threads[2];

  if (fork () == 0)
    {
      if (fork () == 0)
        work (NULL);
      wait (NULL);
      _exit (EXIT_SUCCESS);
    }
  for (int i = 0; i < 2; i++)
    pthread_create (&threads[i], NULL, work, NULL);
  work (NULL);
  for (int i = 0; i < 2; i++)
    pthread_join (threads[i], NULL);
  wait (NULL);
  printf ("%ld\n", count_microseconds (RUSAGE_SELF) + count_microseconds (RUSAGE_CHILDREN));
  return EXIT_SUCCESS;
}
