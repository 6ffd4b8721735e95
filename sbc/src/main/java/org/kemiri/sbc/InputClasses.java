package org.kemiri.sbc;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.kemiri.KemiriException;

/**
 * The chance that a function's next use succeeds, when its inputs fall into classes that are used and tested unequally.
 * Each class has its own rate of failure, at first uniform, so after n random passing cases it fails with chance
 * 1 / (n + 2). Start with {@link Confidence#ofClass}. Immutable.
 */
public final class InputClasses {
    static final InputClasses NONE = new InputClasses(List.of());

    private record Part(String name, double share, long passed) {
        double risk() {
            return share / (passed + 2.0);
        }

        /** How much one more passing case would take off the risk. */
        double gain() {
            return risk() / (passed + 3.0);
        }
    }

    private final List<Part> parts;

    private InputClasses(List<Part> parts) {
        this.parts = parts;
    }

    /** @param share of use, relative to those of the other classes */
    public InputClasses withClass(String name, double share, long passed) {
        if (!(share > 0 && Double.isFinite(share))) {
            throw new KemiriException("the share of " + name + " must be a positive number, but is " + share);
        } else if (passed < 0) {
            throw new KemiriException("the number of passing cases of " + name + " is negative: " + passed);
        } else if (parts.stream().anyMatch(part -> part.name.equals(name))) {
            throw new KemiriException("two classes are named " + name);
        }
        return new InputClasses(Stream.concat(parts.stream(), Stream.of(new Part(name, share, passed)))
                .toList());
    }

    /** The probability that the next use gives the right answer. */
    public double probability() {
        return 1
                - parts.stream().mapToDouble(Part::risk).sum()
                        / parts.stream().mapToDouble(Part::share).sum();
    }

    /** The class in which one more passing case would raise {@link #probability()} most. */
    public String classToTest() {
        return Collections.max(parts, Comparator.comparingDouble(Part::gain)).name;
    }

    /** What the probability rests on, a sentence each. */
    public List<String> assumptions() {
        return List.of(
                "Before any test, each class was as likely to fail on any share of its inputs as on any other.",
                "The cases were drawn at random within their classes, and their expected outputs are right.");
    }
}
