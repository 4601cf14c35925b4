/* The program of recorded-heat. It spreads heat over a plate that is cut into strips, one for
 * each MPI rank. Now and then rank 0 gathers the plate and writes it as text, all by itself.
 *
 * Its steps are not static, so that a tracer can take their place. README.md says how.
 */

#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum
{
  WIDTH = 512,
  ROWS = 128,
  N_STEPS = 24,
  SWEEPS_A_STEP = 50,
  STEPS_A_SNAPSHOT = 8,
};

static int rank, n_ranks;
static double strip[ROWS + 2][WIDTH], next[ROWS + 2][WIDTH];

static void
pass_row (int from, int to, int sender, int receiver)
{
  if (sender >= 0 && sender < n_ranks)
    MPI_Recv (strip[to], WIDTH, MPI_DOUBLE, sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (receiver >= 0 && receiver < n_ranks)
    MPI_Send (strip[from], WIDTH, MPI_DOUBLE, receiver, 0, MPI_COMM_WORLD);
}

void
exchange_edges (void)
{
  pass_row (ROWS, 0, rank - 1, rank + 1);
  pass_row (1, ROWS + 1, rank + 1, rank - 1);
}

void
relax (void)
{
  for (int sweep = 0; sweep < SWEEPS_A_STEP; sweep++)
    {
      for (int y = 1; y <= ROWS; y++)
        for (int x = 1; x < WIDTH - 1; x++)
          next[y][x] = (strip[y - 1][x] + strip[y + 1][x] + strip[y][x - 1] + strip[y][x + 1]) / 4;
      memcpy (strip[1], next[1], ROWS * sizeof strip[1]);
    }
}

void
add_up_heat (void)
{
  double own = 0, all;

  for (int y = 1; y <= ROWS; y++)
    for (int x = 0; x < WIDTH; x++)
      own += strip[y][x];
  MPI_Allreduce (&own, &all, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

void
write_snapshot (const double *plate)
{
  FILE *file = fopen ("plate.txt", "w");

  for (int i = 0; file != NULL && i < n_ranks * ROWS * WIDTH; i++)
    fprintf (file, "%.6f%c", plate[i], i % WIDTH == WIDTH - 1 ? '\n' : ' ');
  if (file != NULL)
    fclose (file);
}

void
gather_plate (double *plate)
{
  MPI_Gather (strip[1], ROWS * WIDTH, MPI_DOUBLE, plate, ROWS * WIDTH, MPI_DOUBLE, 0,
              MPI_COMM_WORLD);
}

int
main (int argc, char **argv)
{
  double *plate;

  MPI_Init (&argc, &argv);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  MPI_Comm_size (MPI_COMM_WORLD, &n_ranks);
  plate = calloc ((size_t) n_ranks * ROWS * WIDTH, sizeof *plate);
  for (int y = 1; y <= ROWS; y++)
    for (int x = 0; x < WIDTH; x++)
      strip[y][x] = 300 + 50 * sin (x * 0.05) * cos ((rank * ROWS + y) * 0.05);
  MPI_Barrier (MPI_COMM_WORLD);

  for (int step = 1; step <= N_STEPS; step++)
    {
      exchange_edges ();
      relax ();
      add_up_heat ();
      if (step % STEPS_A_SNAPSHOT != STEPS_A_SNAPSHOT / 2)
        continue;
      gather_plate (plate);
      if (rank == 0)
        write_snapshot (plate);
    }
  free (plate);
  return MPI_Finalize ();
}
