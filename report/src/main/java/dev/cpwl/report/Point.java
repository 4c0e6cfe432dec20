package dev.cpwl.report;

/** A point of a picture, in the function's own units. */
record Point(double x, double y) {}
