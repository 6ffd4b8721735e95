package org.kemiri.stan.internal.check;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kemiri.internal.model.Stopwatch;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.SourceFile;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.stan.internal.syntax.OldSyntax;
import org.kemiri.stan.internal.syntax.ParsedProgram;
import org.kemiri.stan.internal.syntax.Parser;
import org.kemiri.stan.internal.syntax.ProgramBlock;
import org.kemiri.stan.internal.syntax.Sources;

/** Parses and checks a program, and stops at the first error. */
public final class Checker {
    /** A checked program, the one warning about its old syntax, what else looked suspect, and its profile blocks. */
    public record Result(
            ModelTree program,
            Optional<String> oldSyntax,
            List<Diagnostic> warnings,
            Map<String, Stopwatch> profiles) {}

    private final ParsedProgram parsed;
    private final CheckContext context;
    private final StatementChecker statements;

    private Checker(ParsedProgram parsed, CheckContext context) {
        this.parsed = parsed;
        this.context = context;
        this.statements = new StatementChecker(context);
    }

    /** @param isTimed whether the profile blocks are to run their stopwatches */
    public static Result check(SourceFile file, Sources sources, Builtins builtins, boolean isTimed) {
        var context = new CheckContext(new Overloads(builtins, List.of()), new OldSyntax());
        context.isTimed = isTimed;
        ModelTree program = new Checker(Parser.parse(file, sources, context.oldSyntax), context).program();
        return new Result(program, context.oldSyntax.warning(), List.copyOf(context.warnings), context.profiles);
    }

    private ModelTree program() {
        return new ModelTree(
                new FunctionChecker(context, statements).check(parsed.functions()),
                ModelTree.declarations(block(ProgramBlock.DATA)),
                block(ProgramBlock.TRANSFORMED_DATA),
                ModelTree.declarations(block(ProgramBlock.PARAMETERS)),
                block(ProgramBlock.TRANSFORMED_PARAMETERS),
                context.scoped(() -> block(ProgramBlock.MODEL)),
                block(ProgramBlock.GENERATED_QUANTITIES));
    }

    private List<Stmt> block(ProgramBlock section) {
        context.section = section;
        return statements.sequence(parsed.block(section), context.topLevelOrigin());
    }
}
