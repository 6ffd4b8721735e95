package org.kemiri.stan;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kemiri.Model;
import org.kemiri.Posterior;
import org.kemiri.internal.model.TreeSource;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.SourceFile;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.program.CompiledProgram;
import org.kemiri.stan.internal.check.Checker;
import org.kemiri.stan.internal.syntax.Sources;

/** A checked Stan program, and what its text tells without any data. Immutable. */
public final class StanCode {
    /** The blocks whose variables are read from a file or written to one. */
    public enum Block {
        DATA,
        PARAMETERS,
        TRANSFORMED_PARAMETERS,
        GENERATED_QUANTITIES
    }

    /**
     * A variable, or a slot of a tuple, which is named by its number.
     *
     * @param dimensions how many indices it takes: those of an array, then rows and columns
     * @param slots empty unless it is a tuple or an array of them
     */
    public record Declaration(String name, boolean integer, boolean complex, int dimensions, List<Declaration> slots) {
        /** One that is not complex. */
        public Declaration(String name, boolean integer, int dimensions, List<Declaration> slots) {
            this(name, integer, false, dimensions, slots);
        }
    }

    /**
     * The time that all the {@code profile} blocks of one name took, over so many passes.
     *
     * @param forward includes the derivatives of a loop that finds them in the same pass
     */
    public record Profile(
            String name, Duration forward, Duration reverse, long passesWithGradient, long passesWithout) {}

    private final Sources sources;
    private final Checker.Result checked;
    private final TreeSource source;

    StanCode(SourceFile main, Sources sources) {
        this(main, sources, false);
    }

    private StanCode(SourceFile main, Sources sources, boolean isTimed) {
        this.sources = sources;
        this.checked = Checker.check(main, sources, TreeSource.BUILTINS, isTimed);
        this.source = new TreeSource(
                modelName(main.name()), checked.program(), checked.warnings(), sources::contentHash, this::lines);
    }

    private List<String> lines() {
        return sources().values().stream()
                .flatMap(String::lines)
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static String modelName(String file) {
        String name = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
        return name.endsWith(".stan") ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** The program as a model, ready to compile. */
    public Model model() {
        return Model.of(source.name(), () -> CompiledProgram.of(source));
    }

    /** The one warning about syntax that Stan has removed, with the modern spellings. */
    public Optional<String> oldSyntaxWarning() {
        return checked.oldSyntax();
    }

    /** Likely mistakes, such as a parameter with no prior, each with its place. */
    public List<String> pedanticWarnings() {
        return source.warnings();
    }

    /** SHA-256, in hexadecimal, of the program's text and of all that it includes. */
    public String contentHash() {
        return sources.contentHash();
    }

    /** The texts by name, the main file first: all that {@link Stan#read(Map)} needs. */
    public Map<String, String> sources() {
        return sources.bundle();
    }

    /** The included files, each once, in the order in which they were met. */
    public List<Path> includedFiles() {
        return sources.includedFiles();
    }

    /** The names of its {@code profile} blocks, each once. */
    public List<String> profiles() {
        return List.copyOf(checked.profiles().keySet());
    }

    /**
     * Times the {@code profile} blocks at one position, for about {@code duration}. They cost a fit nothing, since the
     * compiler merges work across them. So this compiles a copy of the program in which it may not.
     *
     * @param posterior this program with its data
     */
    public List<Profile> profile(Posterior posterior, double[] position, Duration duration) {
        Sources again = new Sources(List.of());
        StanCode timed = new StanCode(again.of(sources()), again, true);
        return new Profiler(timed.checked.profiles()).measure(timed.model().compile(), posterior, position, duration);
    }

    /** The variables that a block declares at its top level, in order. */
    public List<Declaration> declarations(Block block) {
        ModelTree program = checked.program();
        List<Stmt.Declare> declared = switch (block) {
            case DATA -> program.data();
            case PARAMETERS -> program.parameters();
            case TRANSFORMED_PARAMETERS -> ModelTree.declarations(program.transformedParameters());
            case GENERATED_QUANTITIES -> ModelTree.declarations(program.generatedQuantities());
        };
        return declared.stream()
                .map(d -> declaration(d.variable().name(), d.variable().type()))
                .toList();
    }

    private static Declaration declaration(String name, Type type) {
        List<Type> slots = type.leaf() instanceof Type.Tuple tuple ? tuple.slots() : List.of();
        return new Declaration(
                name,
                type.leaf() == Type.INT,
                type.isComplex(),
                type.rank(),
                IntStream.range(0, slots.size())
                        .mapToObj(i -> declaration(Integer.toString(i + 1), slots.get(i)))
                        .toList());
    }

    /** The built-in functions that the program calls by name, other than densities and CDFs; sorted. */
    public List<String> functions() {
        return calledBuiltIns(false);
    }

    /** The built-in densities and CDFs that it calls, sorted; {@code ~} counts as {@code _lupdf}. */
    public List<String> distributions() {
        return calledBuiltIns(true);
    }

    private List<String> calledBuiltIns(boolean distributions) {
        ModelTree program = checked.program();
        List<Stmt> all = new ArrayList<>();
        program.functions().forEach(function -> all.add(function.body()));
        all.addAll(program.statements());
        Set<String> names = new TreeSet<>();
        Trees.visitExpressions(all, expr -> {
            if (expr instanceof Expr.Call call
                    && !(call.callee() instanceof UserFunction)
                    && call.suffix().takesBar() == distributions) {
                String name = call.callee().name();
                if (call.unnormalised()) {
                    names.add((call.suffix() == Suffix.LPDF ? Suffix.LUPDF : Suffix.LUPMF).on(Suffix.stem(name)));
                } else if (Stream.of(Operator.values())
                                .noneMatch(operator -> operator.function().equals(name))
                        || Diagnostic.quote(call.span()).startsWith(name + "(")) {
                    names.add(name);
                }
            }
        });
        return List.copyOf(names);
    }
}
