package org.kemiri.internal.compile;

/** The steps that only make a gradient faster. Leaving one out shows whether a fault lies in it. */
public enum Pass {
    SIMPLIFY,
    SPECULATE,
    SPECIALISE,
    UNROLL,
    SELECT_ELEMENTS,
    MERGE_SUMS,
    FLATTEN_BRANCHES,
    COLLAPSE_LOOPS,
    SPLIT_NESTS,
    FUSE_LOOPS,
    STAGE,
    SPLIT_ROWS,
    COMPRESS_ROWS,
    STRIP_PRODUCTS,
    SPARSE_PRODUCTS,
    CARRY_ELEMENTS,
    SHARE_LOOPS,
    VECTORISE
}
