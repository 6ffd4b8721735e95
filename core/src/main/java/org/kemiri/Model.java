package org.kemiri;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.model.Term;

/** A statistical model. */
public abstract class Model {
    private final @Nullable Source source;

    protected Model() {
        source = null;
    }

    private Model(Source source) {
        this.source = source;
    }

    /** For front ends: the model that a source describes. */
    public static Model of(Source source) {
        return new Model(source) {};
    }

    public final String name() {
        return source == null ? getClass().getSimpleName() : source.name();
    }

    public final Program compile() {
        if (source == null) {
            throw new ModelException(name() + " declares nothing");
        }
        return Program.of(source);
    }

    public final Real real(String name) {
        return new Real(Term.variable(name, Type.REAL, List.of()));
    }

    public final Vec vec(String name) {
        return new Vec(Term.variable(name, Type.REAL, List.of()));
    }

    public final Mat mat(String name) {
        return new Mat(Term.variable(name, Type.REAL, List.of()));
    }

    public final Ints ints(String name) {
        return new Ints(Term.variable(name, Type.INT, List.of()));
    }

    public final Index index(String name) {
        return new Index(Term.variable(name, Type.INT, List.of()));
    }
}
