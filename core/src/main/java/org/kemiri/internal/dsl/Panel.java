package org.kemiri.internal.dsl;

/** Rows that fall into groups, each of which runs by itself. */
record Panel(Term index, Axis groups) {}
