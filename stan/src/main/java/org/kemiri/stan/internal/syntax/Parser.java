package org.kemiri.stan.internal.syntax;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Spelling;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.SourceFile;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.stan.internal.syntax.ParsedProgram.Argument;
import org.kemiri.stan.internal.syntax.ParsedProgram.Definition;

/** Parses a whole program by recursive descent, and stops at the first error. */
public final class Parser {
    private static final List<String> SECTION_NAMES =
            Stream.of(ProgramBlock.values()).map(ProgramBlock::toString).toList();
    private static final String ORDER = "\nThe blocks are, in order: " + String.join(", ", SECTION_NAMES) + ".";

    private final Tokens tokens;
    private final TypeParser types;
    private final StatementParser statements;

    private Parser(Tokens tokens) {
        this.tokens = tokens;
        var terms = new TermParser(tokens);
        this.types = new TypeParser(tokens, terms);
        this.statements = new StatementParser(tokens, terms, types);
    }

    public static ParsedProgram parse(SourceFile file, Sources sources, OldSyntax oldSyntax) {
        List<Token> tokens = Lexer.tokens(file, sources, oldSyntax);
        return new Parser(new Tokens(tokens, oldSyntax)).program();
    }

    /** The block whose heading comes next, if one does. */
    static @Nullable ProgramBlock sectionAt(Tokens tokens) {
        int index = tokens.peek().isWord() ? SECTION_NAMES.indexOf(heading(tokens)) : -1;
        return index < 0 ? null : ProgramBlock.values()[index];
    }

    private static String heading(Tokens tokens) {
        String first = tokens.peek().text();
        return tokens.peek(1).isWord() && !SECTION_NAMES.contains(first)
                ? first + " " + tokens.peek(1).text()
                : first;
    }

    private ParsedProgram program() {
        List<Definition> functions = List.of();
        Map<ProgramBlock, List<Statement>> blocks = new EnumMap<>(ProgramBlock.class);
        ProgramBlock previous = null;
        while (!tokens.atEnd()) {
            ProgramBlock section = section(previous);
            String where = "after '" + section + "'";
            if (section == ProgramBlock.FUNCTIONS) {
                functions = functions(tokens.expect("{", where));
            } else if (section.onlyDeclares()) {
                blocks.put(section, declarations(section, tokens.expect("{", where)));
            } else {
                blocks.put(section, statements.block(where).statements());
            }
            previous = section;
        }
        return new ParsedProgram(functions, blocks);
    }

    private ProgramBlock section(@Nullable ProgramBlock previous) {
        ProgramBlock section = sectionAt(tokens);
        if (section == null) {
            String guess = Spelling.didYouMean(heading(tokens), SECTION_NAMES);
            throw tokens.expected("the name of a block", guess.isEmpty() ? ORDER : guess);
        }
        Span start = tokens.next().span();
        if (section.toString().contains(" ")) {
            tokens.next();
        }
        if (previous != null && section.compareTo(previous) <= 0) {
            String problem = section == previous ? "appears twice" : "must come before " + previous;
            throw Diagnostic.error(tokens.since(start), "the " + section + " block " + problem + ORDER);
        }
        return section;
    }

    private boolean insideBlock() {
        return !tokens.at("}") && !tokens.atEnd() && sectionAt(tokens) == null;
    }

    private List<Statement> declarations(ProgramBlock section, Token open) {
        List<Statement> declarations = new ArrayList<>();
        String advice = "\nComputed values belong in transformed " + section + ".";
        while (insideBlock()) {
            if (tokens.accept(";")) {
                continue;
            }
            if (!types.atDeclaration() && !tokens.at("array")) {
                String guess = TypeParser.adviceOnType(tokens.peek().text());
                throw tokens.expected("a declaration", guess.isEmpty() ? advice : guess);
            }
            Statement.Declarations declaration = types.declarations();
            for (Statement.Declarator declarator : declaration.declarators()) {
                ParsedExpr initial = declarator.initial();
                if (initial != null) {
                    throw Diagnostic.error(
                            initial.span(), "a variable of the " + section + " block cannot be given a value" + advice);
                }
            }
            declarations.add(declaration);
        }
        tokens.close(open);
        return declarations;
    }

    private List<Definition> functions(Token open) {
        List<Definition> functions = new ArrayList<>();
        while (insideBlock()) {
            Type result = tokens.accept("void") ? Type.VOID : types.unsized();
            Token name = tokens.newName("function");
            Token parenthesis = tokens.expect("(", "after the function's name");
            List<Argument> arguments = tokens.at(")") ? List.of() : tokens.separated(this::argument);
            tokens.close(parenthesis);
            functions.add(new Definition(result, name, arguments, tokens.accept(";") ? null : statements.body()));
        }
        tokens.close(open);
        return functions;
    }

    private Argument argument() {
        return new Argument(tokens.accept("data"), types.unsized(), tokens.newName("argument"));
    }
}
