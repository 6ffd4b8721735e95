package org.kemiri.internal.model.predict;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.kemiri.Values;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.predict.AxisRoles;

/**
 * A model as a front end with named axes writes it for one task at the draws of a fit. For a program that has none, the
 * same things are inferred from its text.
 *
 * @param results the variables that the task gives, in order
 * @param latent the observations that are parameters of the tree, and are drawn where the data has none
 * @param redrawn those of them that are drawn whatever the data has
 * @param reading the data that the task reads
 * @param completion checks that data
 */
public record TaskTree(
        ModelTree tree,
        AxisRoles roles,
        List<String> results,
        Set<String> latent,
        Set<String> redrawn,
        Set<String> reading,
        UnaryOperator<Values> completion) {
    /** Ends the name of the variable that holds the probability of each value of a discrete unknown. */
    public static final String PROBABILITIES = "_probability";
}
