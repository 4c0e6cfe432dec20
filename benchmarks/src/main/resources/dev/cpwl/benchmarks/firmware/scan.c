/* Regions in turn, each left at its first failing inequality, as MPT's export does. */
#include "row.h"
#include "tables.h"

#define REGIONS (int)(sizeof HALF_SPACE_COUNTS / sizeof *HALF_SPACE_COUNTS)
#define SLACK 1e-6f

void EVALUATE(const float inputs[], float outputs[]) {
  const float *end = HALF_SPACES;
  for (int region = 0; region < REGIONS; region++) {
    const float *row = end;
    end += HALF_SPACE_COUNTS[region] * (INPUTS + 1);
    while (row < end && value(row, inputs) <= SLACK) {
      row += INPUTS + 1;
    }
    if (row == end) {
      for (int output = 0; output < OUTPUTS; output++) {
        outputs[output] = value(MAPS + (region * OUTPUTS + output) * (INPUTS + 1), inputs);
      }
      return;
    }
  }
}
