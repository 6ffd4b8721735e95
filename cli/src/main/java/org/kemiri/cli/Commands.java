package org.kemiri.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.kemiri.io.internal.Version;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The top-level command, and the list of all the others. */
@Command(
        name = "kemiri",
        description = "Samples Bayesian models written in Java or Stan, and checks that they are right.",
        commandListHeading = "",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "",
            "Examples:",
            "  kemiri sbc linear.stan --data linear.json",
            "  kemiri sample Linear.java --data linear.csv --out fit --report",
            "  kemiri sample --help",
            "",
            "Exit status: 0 fine or calibrated, 1 a check failed or miscalibrated,",
            "2 bad input, 3 unreliable, 70 a bug in Kemiri."
        })
final class Commands implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            description = "Show the version.")
    boolean version;

    private static Map<String, Class<?>> all() {
        Map<String, Class<?>> commands = new LinkedHashMap<>();
        commands.put("sbc", SbcCommand.class);
        commands.put("audit", AuditCommand.class);
        commands.put("check", CheckCommand.class);
        commands.put("report", ReportCommand.class);
        commands.put("sample", SampleCommand.class);
        commands.put("pathfinder", ApproximateCommand.OfPathfinder.class);
        commands.put("laplace", ApproximateCommand.OfLaplace.class);
        commands.put("variational", ApproximateCommand.OfAdvi.class);
        commands.put("summary", SummaryCommand.class);
        commands.put("optimize", OptimizeCommand.class);
        commands.put("simulate", SimulateCommand.class);
        commands.put("generate", GenerateCommand.class);
        commands.put("predictive", PredictiveCommand.class);
        commands.put("score", ScoreCommand.class);
        commands.put("compare", CompareCommand.class);
        commands.put("sensitivity", SensitivityCommand.class);
        commands.put("design", DesignCommand.class);
        commands.put("confidence", ConfidenceCommand.class);
        commands.put("bench", BenchCommand.class);
        commands.put("time", TimeCommand.class);
        commands.put("run", RunCommand.class);
        commands.put("build", BuildCommand.class);
        commands.put("cmdstan-home", CmdStanHomeCommand.class);
        commands.put("completion", CompletionCommand.class);
        return commands;
    }

    /** Reading a command's annotations takes milliseconds, so the others are left out when one is named. */
    static CommandLine forArguments(String... args) {
        Map<String, Class<?>> commands = all();
        if (args.length > 0 && commands.containsKey(args[0])) {
            commands = Map.of(args[0], commands.get(args[0]));
        } else if (args.length == 1 && args[0].equals("--version")) {
            commands = Map.of();
        }
        CommandLine top = new CommandLine(new Commands());
        for (Map.Entry<String, Class<?>> command : commands.entrySet()) {
            top.addSubcommand(command.getKey(), command.getValue());
        }
        for (CommandLine command : top.getSubcommands().values()) {
            command.getCommandSpec().usageMessage().sortOptions(false).abbreviateSynopsis(true);
        }
        top.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, new CommandGroups());
        return top;
    }

    @Override
    public Integer call() {
        if (version) {
            spec.commandLine().getOut().println("Kemiri " + Version.current());
            return ExitStatus.OK;
        }
        spec.commandLine().usage(spec.commandLine().getErr());
        return ExitStatus.BAD_INPUT;
    }

    @Command(
            description = "Print a completion script for bash and zsh.",
            footer = {"", "Example:", "  source <(kemiri completion)"})
    static final class CompletionCommand implements Callable<Integer> {
        @Spec
        CommandSpec spec;

        @Override
        public Integer call() {
            spec.commandLine().getOut().print(AutoComplete.bash("kemiri", forArguments()));
            return ExitStatus.OK;
        }
    }
}
