package org.kemiri.stan.internal.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.stan.internal.syntax.ParsedProgram.Argument;
import org.kemiri.stan.internal.syntax.ParsedProgram.Definition;
import org.kemiri.stan.internal.syntax.Statement;
import org.kemiri.stan.internal.syntax.Token;

/** Checks the functions block. Every function may call every other, whatever their order. */
final class FunctionChecker {
    private final CheckContext context;
    private final StatementChecker statements;

    FunctionChecker(CheckContext context, StatementChecker statements) {
        this.context = context;
        this.statements = statements;
    }

    List<UserFunction> check(List<Definition> definitions) {
        Map<UserFunction, Statement.Block> bodies = new LinkedHashMap<>();
        for (Definition definition : definitions) {
            Statement.Block body = definition.body();
            if (body != null) {
                bodies.put(declare(definition), body);
            }
        }
        definitions.stream().filter(definition -> definition.body() == null).forEach(this::checkForward);
        bodies.forEach(this::define);
        return List.copyOf(bodies.keySet());
    }

    private UserFunction declare(Definition definition) {
        Token name = definition.name();
        List<Variable> arguments = new ArrayList<>();
        for (Argument argument : definition.arguments()) {
            Token token = argument.name();
            arguments.add(new Variable(
                    token.text(), argument.type(), Variable.Origin.ARGUMENT, argument.isData(), token.span()));
        }
        List<Boolean> isData =
                definition.arguments().stream().map(Argument::isData).toList();
        var function = new UserFunction(name.text(), arguments, isData, definition.result(), name.span());
        checkSuffix(function);
        UserFunction twin = definedAs(definition);
        if (twin != null) {
            throw Diagnostic.error(name.span(), twin + " is already defined at " + twin.span());
        }
        if (context.overloads.isBuiltIn(name.text(), function.parameters())) {
            throw Diagnostic.error(name.span(), function + " is a built-in function\nRemove this one or rename it.");
        }
        context.overloads.add(function);
        return function;
    }

    private @Nullable UserFunction definedAs(Definition definition) {
        List<Type> types = definition.arguments().stream().map(Argument::type).toList();
        return context.overloads.defined(definition.name().text()).stream()
                .filter(function -> function.parameters().equals(types))
                .findFirst()
                .orElse(null);
    }

    private void checkForward(Definition declaration) {
        UserFunction function = definedAs(declaration);
        Token name = declaration.name();
        if (function == null) {
            throw Diagnostic.error(
                    name.span(),
                    name.text() + " is declared but never defined\nFunctions written in C++ are not supported.");
        }
        for (int i = 0; i < function.arguments().size(); i++) {
            Argument argument = declaration.arguments().get(i);
            if (argument.isData() != function.requiresData(i)) {
                throw Diagnostic.error(
                        argument.name().span(),
                        "the declaration and the definition disagree on whether this argument is data");
            }
        }
        if (!function.result().equals(declaration.result())) {
            throw Diagnostic.error(
                    name.span(),
                    function + " is declared to return " + declaration.result() + ", but defined to return "
                            + function.result());
        }
    }

    private static void checkSuffix(UserFunction function) {
        String name = function.name();
        Suffix suffix = Suffix.of(name);
        if (suffix.isUnnormalised()) {
            throw Diagnostic.error(
                    function.span(),
                    "define " + suffix.normalised().on(Suffix.stem(name)) + "; " + name + " then follows from it");
        }
        if (!suffix.takesBar()) {
            return;
        }
        if (function.result() != Type.REAL) {
            throw Diagnostic.error(function.span(), name + " must return real, as its suffix demands");
        }
        if (function.arguments().isEmpty()) {
            throw Diagnostic.error(function.span(), name + " needs the variate as its first argument");
        }
        Variable variate = function.arguments().get(0);
        if (suffix.isDensity() && variate.type().isIntegral() != (suffix == Suffix.LPMF)) {
            Suffix right = suffix == Suffix.LPMF ? Suffix.LPDF : Suffix.LPMF;
            throw Diagnostic.error(
                    variate.span(),
                    "the density of " + variate.type() + " must be named " + right.on(Suffix.stem(name)));
        }
    }

    private void define(UserFunction function, Statement.Block body) {
        context.function = function;
        Stmt.Block checked = context.scoped(() -> {
            function.arguments().forEach(context::declare);
            return statements.block(body);
        });
        context.function = null;
        if (function.result() == Type.VOID || neverFinishes(checked, false)) {
            function.define(checked);
            return;
        }
        Span span = function.span();
        String problem = " its end without returning " + function.result();
        if (!neverFinishes(checked, true)) {
            throw Diagnostic.error(
                    span,
                    function.name() + " can reach" + problem
                            + "\nEvery path must end in return, reject or fatal_error.");
        }
        Expr message = new Expr.StringLiteral(function.name() + " reached" + problem, span);
        Stmt guard = new Stmt.Message(Stmt.Message.Kind.FATAL_ERROR, List.of(message), span);
        function.define(new Stmt.Block(List.of(checked, guard), checked.span()));
    }

    /** Whether control can never pass on to the next statement. Stan assumes that every loop runs. */
    private static boolean neverFinishes(Stmt statement, boolean loopsRun) {
        List<Stmt> nested = Trees.nested(statement);
        if (statement instanceof Stmt.Block) {
            return nested.stream().anyMatch(inner -> neverFinishes(inner, loopsRun));
        } else if (statement instanceof Stmt.If) {
            return nested.size() == 2 && nested.stream().allMatch(inner -> neverFinishes(inner, loopsRun));
        } else if (!nested.isEmpty()) {
            boolean isEndless = statement instanceof Stmt.While loop
                    && loop.condition() instanceof Expr.IntLiteral always
                    && always.value() != 0;
            return loopsRun && !breaks(nested.get(0)) && (isEndless || neverFinishes(nested.get(0), true));
        } else if (statement instanceof Stmt.Message message) {
            return message.kind() != Stmt.Message.Kind.PRINT;
        }
        return statement instanceof Stmt.Return;
    }

    private static boolean breaks(Stmt statement) {
        boolean transparent = statement instanceof Stmt.Block || statement instanceof Stmt.If;
        return statement instanceof Stmt.Break
                || (transparent && Trees.nested(statement).stream().anyMatch(FunctionChecker::breaks));
    }
}
