package org.kemiri.internal.ir;

/** A scalar type. Truth values are the integers 0 and 1. */
public enum Type {
    INT,
    REAL
}
