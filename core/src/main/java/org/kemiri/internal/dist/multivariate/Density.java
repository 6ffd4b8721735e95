package org.kemiri.internal.dist.multivariate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.Univariate;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/**
 * Where the terms of a log density go, and which are wanted. Families group their terms as Stan does, so that the same
 * constants are dropped.
 *
 * @param isData for the variate and then each argument, or null to keep every term
 */
record Density(Arguments call, Variable cell, @Nullable List<Boolean> isData) {
    /** Above this total count or concentration, log gammas cancel, and the univariate families' forms take over. */
    static final double CANCELLING_TOTAL = 1e5;

    Builder builder() {
        return call.builder();
    }

    /** Whether to keep a term that reads these operands, of which the variate is number 0. */
    boolean keeps(int... operands) {
        if (isData == null) {
            return true;
        }
        for (int operand : operands) {
            if (!isData.get(operand)) {
                return true;
            }
        }
        return false;
    }

    /** Whether to keep a term that reads every operand. */
    boolean keepsAny() {
        return isData == null || isData.contains(false);
    }

    /** The same sum, for a density whose operands are made of the given ones of this. */
    Density regrouped(int[]... groups) {
        if (isData == null) {
            return this;
        }
        List<Boolean> regrouped = new ArrayList<>();
        for (int[] group : groups) {
            regrouped.add(!keeps(group));
        }
        return new Density(call, cell, regrouped);
    }

    Node univariate(Family family, Node y, Node... arguments) {
        return Univariate.checked(builder(), family, List.of(arguments)).logDensityAnywhere(y);
    }

    void add(Node term) {
        builder().add(cell, term);
    }

    /** Adds every element. */
    void add(Tensor terms) {
        Tensor.forEachIndex(builder(), terms.sizes(), at -> add(terms.at(builder(), at)));
    }
}
