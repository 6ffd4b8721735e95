package org.kemiri.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;

/** Lists the commands in {@code --help} under the tasks that they serve. */
final class CommandGroups implements IHelpSectionRenderer {
    private record Group(String heading, List<String> names) {}

    private static final List<Group> GROUPS = List.of(
            new Group("Fit a model", List.of("sample", "summary", "optimize", "pathfinder", "laplace", "variational")),
            new Group("Check that it is right", List.of("check", "sbc", "audit", "report", "confidence")),
            new Group("Judge and compare fits", List.of("predictive", "score", "compare", "sensitivity")),
            new Group("Simulate, predict and plan", List.of("simulate", "generate", "design")),
            new Group("Stand in for CmdStan", List.of("run", "build", "cmdstan-home")),
            new Group("Measure samplers and speed", List.of("bench", "time")));

    @Override
    public String render(Help help) {
        Map<String, Help> others = new LinkedHashMap<>();
        help.subcommands()
                .values()
                .forEach(command -> others.put(command.commandSpec().name(), command));
        int width = others.keySet().stream().mapToInt(String::length).max().orElse(0);
        StringBuilder text = new StringBuilder();
        for (Group group : GROUPS) {
            Map<String, Help> own = new LinkedHashMap<>();
            group.names.stream().filter(others::containsKey).forEach(name -> own.put(name, others.remove(name)));
            append(text, group.heading, own, width, help);
        }
        append(text, "Other commands", others, width, help);
        return text.toString();
    }

    private static void append(StringBuilder text, String heading, Map<String, Help> commands, int width, Help help) {
        if (commands.isEmpty()) return;
        Map<String, String> rows = new LinkedHashMap<>();
        commands.forEach((name, command) -> rows.put(
                name + " ".repeat(width - name.length()),
                command.commandSpec().usageMessage().description()[0]));
        text.append(help.createHeading("%n" + heading + ":%n")).append(help.createTextTable(rows));
    }
}
