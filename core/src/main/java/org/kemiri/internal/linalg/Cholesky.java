package org.kemiri.internal.linalg;

import java.util.Arrays;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Variable;

/**
 * The lower factor L of a symmetric positive definite {@code A = L L'}, whose order is the only integer. Both sweeps go
 * by panels of columns, so that nearly all their work is {@link Panels#multiplyAdd}, but small matrices take plain loops.
 */
final class Cholesky implements Routine, Routine.Worker {
    /** Up to this order it becomes arithmetic, which needs no copies and can share SIMD lanes with other rows. */
    static final int WRITTEN_OUT_ORDER = 6;

    /** Up to this order, starting a kernel costs more than its work. */
    static final int SMALL_ORDER = 12;

    private final String name;

    /** @param name what messages call the matrix */
    Cholesky(String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Worker newWorker() {
        return this;
    }

    @Override
    public boolean expand(Builder builder, List<Node> integers, List<Variable> inputs, List<Variable> outputs) {
        if (!new Symmetry(name).expand(builder, integers, inputs, List.of())) {
            return false;
        }
        int n = (int) integers.get(0).constant();
        builder.allocate(outputs.get(0), Node.of(n * n), 0);
        Node[][] l = new Node[n][n];
        for (int j = 0; j < n; j++) {
            for (int i = j; i < n; i++) {
                Node rest = builder.load(inputs.get(0), Node.of(i + j * n));
                for (int k = 0; k < j; k++) {
                    rest = rest.minus(l[i][k].times(l[j][k]));
                }
                if (i == j) {
                    builder.check(Check.REJECT, rest.gt(0), null);
                }
                l[i][j] = i == j ? rest.sqrt() : rest.times(l[j][j].reciprocal());
                builder.store(outputs.get(0), Node.of(i + j * n), l[i][j]);
            }
        }
        return true;
    }

    @Override
    public void forward(Operands operands) {
        int n = operands.integer(0);
        double[] a = operands.input(0).reals;
        Symmetry.check(name, a, n);
        double[] l = operands.output(0).resize(n * n).reals;
        System.arraycopy(a, 0, l, 0, n * n);
        if (n > 0 && !(n <= SMALL_ORDER ? factoriseSmall(l, n) : factoriseByPanels(l, n))) {
            throw new Failure(Check.REJECT, name + " is not positive definite");
        }
    }

    private static boolean factoriseSmall(double[] l, int n) {
        for (int j = 0; j < n; j++) {
            int column = j * n;
            double pivot = l[column + j];
            for (int k = 0, at = j; k < j; k++, at += n) {
                pivot -= l[at] * l[at];
                l[column + k] = 0;
            }
            if (!(pivot > 0)) {
                return false;
            }
            double root = Math.sqrt(pivot);
            double scale = 1 / root;
            l[column + j] = root;
            for (int i = j + 1; i < n; i++) {
                double rest = l[column + i];
                for (int at = 0; at < column; at += n) {
                    rest -= l[at + i] * l[at + j];
                }
                l[column + i] = rest * scale;
            }
        }
        return true;
    }

    private static boolean factoriseByPanels(double[] l, int n) {
        Panels panels = Panels.current();
        for (int start = 0; start < n; start += Panels.WIDTH) {
            int end = Math.min(n, start + Panels.WIDTH);
            panels.multiplyAdd(n - start, start, end - start, -1, l, start, n, l, start, n, 1, l, start + start * n, n);
            for (int j = start; j < end; j++) {
                int diagonal = j + j * n;
                for (int k = start; k < j; k++) {
                    panels.addScaled(n - j, -l[j + k * n], l, j + k * n, l, diagonal);
                }
                if (!(l[diagonal] > 0)) {
                    return false;
                }
                l[diagonal] = Math.sqrt(l[diagonal]);
                Panels.scale(n - j - 1, 1 / l[diagonal], l, diagonal + 1);
                Arrays.fill(l, j * n, diagonal, 0);
            }
        }
        return true;
    }

    /**
     * Reverses the factorisation a column at a time (Murray 2016, section 3). The finished corner of {@code s} holds G +
     * G', where G is the adjoint of A's lower triangle, so that its effect on a column is one product.
     */
    @Override
    public void backward(Operands operands) {
        Panels panels = Panels.current();
        int n = operands.integer(0);
        double[] l = operands.output(0).reals;
        double[] s = operands.outputAdjoint(0);
        double[] adjoint = operands.inputAdjoint(0);
        if (adjoint != null && n <= SMALL_ORDER) {
            reverseSmall(l, s, adjoint, n);
            return;
        }
        for (int end = n; adjoint != null && end > 0; end -= Panels.WIDTH) {
            int start = Math.max(0, end - Panels.WIDTH);
            int rest = n - end;
            int panel = end + start * n;
            panels.multiplyAdd(rest, rest, end - start, -1, s, end + end * n, n, l, panel, 1, n, s, panel, n);
            for (int j = end - 1; j >= start; j--) {
                int diagonal = j + j * n;
                int below = n - j - 1;
                for (int k = j + 1; k < end; k++) {
                    panels.addScaled(rest, -l[k + j * n], s, end + k * n, s, end + j * n);
                    s[k + j * n] -= panels.dot(below, s, j + 1 + k * n, l, diagonal + 1);
                }
                Panels.scale(below, 1 / l[diagonal], s, diagonal + 1);
                s[diagonal] = (s[diagonal] - panels.dot(below, s, diagonal + 1, l, diagonal + 1)) / l[diagonal];
                for (int i = j + 1; i < n; i++) {
                    s[j + i * n] = s[i + j * n];
                }
                adjoint[diagonal] += 0.5 * s[diagonal];
                panels.addScaled(below, 1, s, diagonal + 1, adjoint, diagonal + 1);
            }
        }
    }

    private static void reverseSmall(double[] l, double[] s, double[] adjoint, int n) {
        for (int j = n - 1; j >= 0; j--) {
            int column = j * n;
            double scale = 1 / l[column + j];
            double diagonal = s[column + j];
            for (int i = j + 1; i < n; i++) {
                double rest = s[column + i];
                for (int k = j + 1; k < n; k++) {
                    rest -= s[i * n + k] * l[column + k];
                }
                rest *= scale;
                s[column + i] = rest;
                s[i * n + j] = rest;
                adjoint[column + i] += rest;
                diagonal -= rest * l[column + i];
            }
            s[column + j] = diagonal * scale;
            adjoint[column + j] += 0.5 * s[column + j];
        }
    }
}
