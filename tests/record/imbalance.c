/* An MPI program to record. In each step rank 1 computes three times as long as the others, which
 * wait for it in MPI_Allreduce. */

#include <mpi.h>
#include <time.h>

#define N_STEPS 5
#define STEP_SECONDS 0.02

static double
get_processor_time (void)
{
  struct timespec used;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &used);
  return (double) used.tv_sec + (double) used.tv_nsec / 1e9;
}

__attribute__ ((noinline)) static void
compute (int rank)
{
  double end = get_processor_time () + (rank == 1 ? 3 : 1) * STEP_SECONDS;

  while (get_processor_time () < end)
    for (volatile int i = 0; i < 200000; i++)
      continue;
}

int
main (int argc, char **argv)
{
  int rank, sum;

  MPI_Init (&argc, &argv);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  for (int step = 0; step < N_STEPS; step++)
    {
      compute (rank);
      MPI_Allreduce (&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    }
  return MPI_Finalize ();
}
