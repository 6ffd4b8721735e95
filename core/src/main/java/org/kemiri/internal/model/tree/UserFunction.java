package org.kemiri.internal.model.tree;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One overload from the functions block, compared by identity. It may be recursive. */
public final class UserFunction implements Signature {
    private final String name;
    private final List<Variable> arguments;
    private final List<Boolean> dataQualified;
    private final Type result;
    private final Span span;
    private Stmt.@Nullable Block body;

    public UserFunction(String name, List<Variable> arguments, List<Boolean> dataQualified, Type result, Span span) {
        this.name = name;
        this.arguments = List.copyOf(arguments);
        this.dataQualified = List.copyOf(dataQualified);
        this.result = result;
        this.span = span;
    }

    /** Gives the body, which comes later than the function because it may call it. */
    public void define(Stmt.Block body) {
        this.body = body;
    }

    public Stmt.Block body() {
        return Objects.requireNonNull(body, name);
    }

    public List<Variable> arguments() {
        return arguments;
    }

    public Span span() {
        return span;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Type> parameters() {
        return arguments.stream().map(Variable::type).toList();
    }

    @Override
    public Type result() {
        return result;
    }

    @Override
    public boolean requiresData(int position) {
        return dataQualified.get(position);
    }

    @Override
    public String toString() {
        return name + parameterList();
    }
}
