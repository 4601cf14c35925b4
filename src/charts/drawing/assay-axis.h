#pragma once

#include "assay-scene.h"
#include "assay-units.h"

/* A range of values with round ticks. */
typedef struct
{
  double from, to;
  double step;
  AssayUnit unit;
  AssayScale scale;
  /* Its values are exponents of 2. */
  gboolean is_doubling;
} AssayAxis;

/* The room below a plot for its ticks' labels and the axis's title. */
#define ASSAY_X_AXIS_HEIGHT 37
/* From the plot down to the middle of the title. */
#define ASSAY_X_TITLE_DROP 29

/* For amounts: takes in 0, and ends on ticks, with at most about @max_steps steps between. */
AssayAxis assay_axis_new_rounded (double low, double high, AssayUnit unit, double max_steps);

/* The same for positions, which need not take in 0. */
AssayAxis assay_axis_new_around (double low, double high, AssayUnit unit, double max_steps);
/* A logarithmic one, between two exponents of 2. */
AssayAxis assay_axis_new_doubling (double low, double high);
/* Exactly this range, with as many ticks as have room for their labels across @width. */
AssayAxis assay_axis_new_exact (AssayScene *scene, double from, double to, AssayUnit unit,
                                double width);

/* Where a value lies across or up a plot. */
double assay_axis_map_x (const AssayAxis *axis, const AssayBox *plot, double value);
double assay_axis_map_y (const AssayAxis *axis, const AssayBox *plot, double value);

/* "Exclusive time (s)" */
char *assay_axis_make_title (const AssayAxis *axis, const char *quantity);
double assay_axis_measure_labels (const AssayAxis *axis, AssayScene *scene);

void assay_axis_add_x_grid (const AssayAxis *axis, AssayScene *scene, const AssayBox *plot);
/* The ticks, their labels and the title, below the plot. */
void assay_axis_add_x_labels (const AssayAxis *axis, AssayScene *scene, const AssayBox *plot,
                              const char *quantity);
/* The parts of that, for an axis of other things than numbers. A label is left out where it would
 * start before *free_from, which then moves past it. */
void assay_axis_add_x_label (AssayScene *scene, const AssayBox *plot, double x, const char *label,
                             double *free_from);
void assay_axis_add_x_title (AssayScene *scene, const AssayBox *plot, const char *title);
/* For a pointer: says among the labels what is at @x; or shades a slice of the plot, and says so of
 * that. */
void assay_axis_add_x_chip (AssayScene *overlay, const AssayBox *plot, double x, const char *text);
void assay_axis_add_x_slice (AssayScene *overlay, const AssayBox *plot, double left, double right,
                             const char *text);
/* The grid, and the ticks' labels left of the plot. */
void assay_axis_add_y (const AssayAxis *axis, AssayScene *scene, const AssayBox *plot);
/* The same with the axis's title, at the left of @room. Returns the plot, which takes the rest. */
AssayBox assay_axis_add_y_with_title (const AssayAxis *axis, AssayScene *scene,
                                      const AssayBox *room, const char *quantity);
