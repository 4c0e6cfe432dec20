/* A binary search tree over the regions, in the layout of pdaqp's export. A node has a row, of a
   plane or at a leaf of an affine map, and the distance to its two children. It has no test of the domain. */
#include "row.h"
#include "tables.h"

void EVALUATE(const float inputs[], float outputs[]) {
  int node = 0;
  while (JUMPS[node] != 0) {
    node += JUMPS[node] + (value(PLANES + ROWS[node] * (INPUTS + 1), inputs) <= 0);
  }
  for (int output = 0; output < OUTPUTS; output++) {
    outputs[output] = value(MAPS + (ROWS[node] * OUTPUTS + output) * (INPUTS + 1), inputs);
  }
}
