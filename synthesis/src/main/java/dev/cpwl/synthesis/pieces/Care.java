package dev.cpwl.synthesis.pieces;

/** The sound short cuts that a try may take. Each may end in a refusal that the next would not. */
enum Care {
  /** Cases stay whole. */
  HOPEFUL,
  /** Cases are cut by the first match where their affine maps differ. */
  CAREFUL,
  /** Every overlap is cut out. */
  EXACT
}
