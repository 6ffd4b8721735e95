package org.kemiri.sbc.internal.report;

/** The settings that bear on a report but on no rank, so that stored simulations serve whatever they are. */
public record Criteria(int simulations, boolean stopEarly, double prior, double tolerance) {}
