package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kemiri.Layout;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.law.Adds;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Outputs;
import org.kemiri.internal.tensor.Tensor;

/** The procedures of a program whose data blocks have been emitted. */
final class BoundProgram implements Source.Bound {
    private final ModelTree program;
    private final Globals globals;
    private final List<DeclaredParameter> parameters = new ArrayList<>();

    /** Where each part of each output lies in a draw. */
    private final Map<Variable, List<Tensor>> columns = new HashMap<>();

    /** Declares the outputs and the coordinates, in the bind procedure. */
    BoundProgram(ModelTree program, Activation binding) {
        this.program = program;
        this.globals = binding.procedure.globals;
        Outputs outputs = new Outputs(binding.builder);
        for (Stmt.Declare declaration : program.parameters()) {
            parameters.add(new DeclaredParameter(
                    binding, outputs, declaration, declare(binding, outputs, declaration, Layout.Role.PARAMETER)));
        }
        for (Stmt.Declare declaration : ModelTree.declarations(program.transformedParameters())) {
            declare(binding, outputs, declaration, Layout.Role.TRANSFORMED);
        }
        for (Stmt.Declare declaration : ModelTree.declarations(program.generatedQuantities())) {
            boolean isDerived = declaration.variable().origin() == Variable.Origin.TRANSFORMED_PARAMETER;
            declare(binding, outputs, declaration, isDerived ? Layout.Role.TRANSFORMED : Layout.Role.GENERATED);
        }
    }

    /** Returns the sizes of each part. */
    private List<List<Node>> declare(Activation binding, Outputs outputs, Stmt.Declare declaration, Layout.Role role) {
        List<List<Node>> sizes = describe(binding, outputs, declaration);
        List<Tensor> views = VariablePart.views(
                VariablePart.of(declaration),
                sizes,
                (part, own) -> outputs.declare(part.name(), role, Types.element(part.type()), own));
        columns.put(declaration.variable(), views);
        return sizes;
    }

    /** Notes the labels and tuples of a variable of the draws, and returns the sizes of each part. */
    static List<List<Node>> describe(Activation binding, Outputs outputs, Stmt.Declare declaration) {
        binding.at(declaration.span());
        List<VariablePart> parts = VariablePart.of(declaration);
        List<List<Node>> sizes = LocalDeclarations.sizes(binding, parts, true);
        binding.procedure.globals.outputSizes.put(declaration.variable(), sizes);
        binding.procedure.globals.checkedSizes.addAll(sizes);
        parts.forEach(part -> outputs.label(part.name(), part.spellings(), part.share() != VariablePart.Share.WHOLE));
        noteTuples(
                outputs, declaration.variable().name(), declaration.variable().type());
        return sizes;
    }

    private static void noteTuples(Outputs outputs, String name, Type type) {
        if (type.leaf() instanceof Type.Tuple tuple) {
            outputs.tuple(name, type.arrayRank());
            for (int slot = 0; slot < tuple.slots().size(); slot++) {
                noteTuples(outputs, name + "." + (slot + 1), tuple.slots().get(slot));
            }
        }
    }

    @Override
    public void density(Builder builder, boolean jacobian) {
        Activation frame =
                new Activation(new Procedure(builder, globals, org.kemiri.internal.ir.Variable.TARGET, jacobian));
        frame.procedure.priors = jacobian ? Adds.PRIOR_AND_JACOBIAN : Adds.PRIOR;
        constrain(frame);
        runAndCheck(frame, program.transformedParameters());
        frame.run(program.model());
    }

    @Override
    public void record(Builder builder) {
        Activation frame = new Activation(Procedure.withOwnTarget(builder, globals, false));
        constrain(frame);
        frame.run(definitions());
        write(frame, program.parameters());
        for (List<Stmt> block : List.of(program.transformedParameters(), program.generatedQuantities())) {
            runAndCheck(frame, block);
            write(frame, ModelTree.declarations(block));
        }
    }

    @Override
    public void unconstrain(Builder builder) {
        Activation frame = new Activation(Procedure.withOwnTarget(builder, globals, false));
        List<Expr> bounds = new ArrayList<>();
        for (Stmt.Declare declaration : program.parameters()) {
            bounds.addAll(Trees.expressions(declaration));
        }
        List<Stmt> definitions = definitions();
        Trees.visit(definitions, statement -> bounds.addAll(Trees.expressions(statement)));
        Set<Variable> needed = Trees.reads(bounds);
        for (DeclaredParameter parameter : parameters) {
            parameter.unconstrain(frame, needed);
        }
        frame.run(definitions);
    }

    /** As much of the model block as it takes to give the parameters their values. */
    private List<Stmt> definitions() {
        Set<Variable> unsettled = new HashSet<>();
        for (DeclaredParameter parameter : parameters) {
            if (parameter.isUnsettled()) {
                unsettled.add(parameter.declaration().variable());
            }
        }
        return unsettled.isEmpty()
                ? List.of()
                : Slicer.around(
                        program.model(),
                        statement -> statement instanceof Stmt.Tilde tilde && unsettled.contains(tilde.subject()));
    }

    private void constrain(Activation frame) {
        for (DeclaredParameter parameter : parameters) {
            parameter.constrain(frame);
        }
    }

    private static void runAndCheck(Activation frame, List<Stmt> block) {
        frame.run(block);
        Constraints.checkAll(frame, block);
    }

    private void write(Activation frame, List<Stmt.Declare> declarations) {
        for (Stmt.Declare declaration : declarations) {
            List<Tensor> views = Objects.requireNonNull(columns.get(declaration.variable()));
            List<Tensor> values = frame.read(declaration.variable()).parts();
            for (int i = 0; i < views.size(); i++) {
                views.get(i).assign(frame.builder, values.get(i));
            }
        }
    }
}
