#include <math.h>

#include "assay-phase-tables.h"
#include "assay-strip-chart-private.h"

#define ROW_GAP 3
/* A phase narrower than this gets no border and no tooltip. */
#define MIN_WIDTH 3

/* Empty where the phase is not shown. */
static AssayBox
place (AssayStripChart *self, guint index, guint side, const AssayBox *room, const AssayAxis *axis)
{
  AssayStretch time = assay_phase_pairs_get (self->phases, index)->sides[side];
  double left =
      round (assay_axis_map_x (axis, room, assay_strip_chart_locate (self, side, time.from)));
  double right =
      round (assay_axis_map_x (axis, room, assay_strip_chart_locate (self, side, time.to)));

  return (AssayBox){ left, room->y, right - left, room->height };
}

/* By the pair, so that a phase has the same tint on both sides. */
void
assay_strip_chart_shade_phases (AssayStripChart *self, AssayScene *scene, guint side,
                                const AssayBox *plot, const AssayAxis *axis)
{
  for (guint i = 1; self->phases != NULL && i < self->phases->pairs->len; i += 2)
    assay_scene_add_box (scene, place (self, i, side, plot, axis), ASSAY_PHASE_INK,
                         ASSAY_PHASE_ALPHA);
}

void
assay_strip_chart_number_phases (AssayStripChart *self, AssayScene *scene, guint side,
                                 const AssayBox *room, const AssayAxis *axis)
{
  AssayBox row = { room->x, room->y + ROW_GAP, room->width, ASSAY_PHASE_ROW_HEIGHT - ROW_GAP };

  for (guint i = 0; self->phases != NULL && i < self->phases->pairs->len; i++)
    {
      AssayBox box = place (self, i, side, &row, axis);
      g_autofree char *numbers = NULL;

      box.width -= box.width >= MIN_WIDTH;
      assay_scene_add_box (scene, box, i % 2 == 1 ? ASSAY_PHASE_INK : ASSAY_INK_AXIS, 0.2);
      if (box.width + 1 < MIN_WIDTH)
        continue;
      assay_scene_add_hotspot (scene, box, side, i,
                               assay_phase_pairs_describe (self->phases, i, side));
      numbers = assay_phase_pair_format_numbers (assay_phase_pairs_get (self->phases, i), side);
      if (assay_scene_measure (scene, numbers, ASSAY_FONT_NOTE) + 2 <= box.width)
        assay_scene_add_text (scene, numbers, ASSAY_FONT_NOTE, box.x + box.width / 2,
                              box.y + box.height / 2, ASSAY_ALIGN_MIDDLE, INFINITY);
    }
}
