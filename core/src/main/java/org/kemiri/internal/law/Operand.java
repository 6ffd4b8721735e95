package org.kemiri.internal.law;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;

/** @param isData whether it is known not to depend on the parameters */
public record Operand(Tensor value, boolean isData) {
    Node number(Builder builder) {
        return value.at(builder);
    }

    static boolean areData(List<Operand> operands) {
        for (Operand operand : operands) {
            if (!operand.isData) {
                return false;
            }
        }
        return true;
    }
}
