package dev.cpwl.synthesis.pieces;

/** The sound short cuts that a try may take. Each may end in a refusal that the next would not. */
enum Care {
  /** ListedCases stay whole, and many pieces are stretched over their cracks. */
  HOPEFUL(0x1p-6),
  /**
   * ListedCases are cut by the first match where their laws differ, and only the finest cracks are
   * stretched over.
   */
  CAREFUL(0x1p-16),
  /** Every overlap and every crack is cut out. */
  EXACT(0);

  /** A crack is a hairline if the steepest law rises by less than this share of t across it. */
  final double hairline;

  Care(double hairline) {
    this.hairline = hairline;
  }
}
