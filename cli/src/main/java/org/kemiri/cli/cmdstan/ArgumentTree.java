package org.kemiri.cli.cmdstan;

import static org.kemiri.cli.cmdstan.Argument.count;
import static org.kemiri.cli.cmdstan.Argument.flag;
import static org.kemiri.cli.cmdstan.Argument.integer;
import static org.kemiri.cli.cmdstan.Argument.positive;
import static org.kemiri.cli.cmdstan.Argument.real;
import static org.kemiri.cli.cmdstan.Argument.text;
import static org.kemiri.cli.cmdstan.Argument.tolerance;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.cli.cmdstan.Argument.Choice;
import org.kemiri.cli.cmdstan.Argument.Group;

/** The arguments of CmdStan 2.39 with their defaults, in the order in which it echoes them. */
final class ArgumentTree {

    static final Choice METHOD = new Choice(
            "method",
            sample(),
            optimize(),
            variational(),
            pathfinder(),
            new Group(
                    "laplace",
                    text("mode", ""),
                    flag("jacobian", true),
                    count("draws", 1000, 0),
                    flag("calculate_lp", true)),
            new Group("generate_quantities", text("fitted_params", ""), count("num_chains", 1, 1)),
            new Group(
                    "log_prob",
                    text("unconstrained_params", ""),
                    text("constrained_params", ""),
                    flag("jacobian", true)),
            new Group(
                    "diagnose",
                    new Choice("test", new Group("gradient", positive("epsilon", 1e-6), positive("error", 1e-6)))));

    static final Group ROOT = new Group(
            "",
            METHOD,
            count("id", 1, 0),
            new Group("data", text("file", "")),
            text("init", "2"),
            new Group("random", integer("seed", -1, -1, 0xFFFF_FFFFL)),
            new Group(
                    "output",
                    text("file", "output.csv"),
                    text("diagnostic_file", ""),
                    count("refresh", 100, 0),
                    integer("sig_figs", 8, -1, 18),
                    text("profile_file", "profile.csv"),
                    flag("save_cmdstan_config", false)),
            count("num_threads", 1, -1));

    private ArgumentTree() {}

    private static Group sample() {
        Group adapt = new Group(
                "adapt",
                flag("engaged", true),
                positive("gamma", 0.05),
                real("delta", 0.8, "a number from 0.1 up to but not including 1", value -> value >= 0.1 && value < 1),
                positive("kappa", 0.75),
                positive("t0", 10),
                count("init_buffer", 75, 0),
                count("term_buffer", 50, 0),
                count("window", 25, 0),
                flag("save_metric", false));
        Group hmc = new Group(
                "hmc",
                new Choice(
                        "engine",
                        new Group("nuts", count("max_depth", 10, 1)),
                        new Group("static", positive("int_time", 2 * Math.PI))),
                new Choice("metric", new Group("diag_e"), new Group("unit_e"), new Group("dense_e")),
                text("metric_file", ""),
                positive("stepsize", 1),
                real("stepsize_jitter", 0, "a number from 0 to 1", value -> value >= 0 && value <= 1));
        return new Group(
                "sample",
                count("num_samples", 1000, 0),
                count("num_warmup", 1000, 0),
                flag("save_warmup", false),
                count("thin", 1, 1),
                adapt,
                new Choice("algorithm", hmc, new Group("fixed_param")),
                count("num_chains", 1, 1));
    }

    private static List<Argument> bfgs(Argument... more) {
        List<Argument> all = new ArrayList<>(List.of(
                positive("init_alpha", 0.001),
                tolerance("tol_obj", 1e-12),
                tolerance("tol_rel_obj", 1e4),
                tolerance("tol_grad", 1e-8),
                tolerance("tol_rel_grad", 1e7),
                tolerance("tol_param", 1e-8)));
        all.addAll(List.of(more));
        return all;
    }

    private static Group pathfinder() {
        return new Group(
                "pathfinder",
                bfgs(
                        count("history_size", 5, 1),
                        count("num_psis_draws", 1000, 1),
                        count("num_paths", 4, 1),
                        flag("save_single_paths", false),
                        flag("psis_resample", true),
                        flag("calculate_lp", true),
                        count("max_lbfgs_iters", 1000, 1),
                        count("num_draws", 1000, 1),
                        count("num_elbo_draws", 25, 1)));
    }

    private static Group variational() {
        return new Group(
                "variational",
                new Choice("algorithm", new Group("meanfield"), new Group("fullrank")),
                count("iter", 10_000, 1),
                count("grad_samples", 1, 1),
                count("elbo_samples", 100, 1),
                positive("eta", 1),
                new Group("adapt", flag("engaged", true), count("iter", 50, 1)),
                positive("tol_rel_obj", 0.01),
                count("eval_elbo", 100, 1),
                count("output_samples", 1000, 1));
    }

    private static Group optimize() {
        return new Group(
                "optimize",
                new Choice(
                        "algorithm",
                        new Group("lbfgs", bfgs(count("history_size", 5, 1))),
                        new Group("bfgs", bfgs()),
                        new Group("newton")),
                flag("jacobian", false),
                count("iter", 2000, 1),
                flag("save_iterations", false));
    }
}
