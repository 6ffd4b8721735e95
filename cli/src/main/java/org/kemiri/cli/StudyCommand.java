package org.kemiri.cli;

import java.util.concurrent.Callable;
import org.kemiri.sbc.study.Study;

/** A command that runs a {@link Study}, whose fits other processes can repeat from its arguments. */
interface StudyCommand extends Callable<Integer> {
    /** With all that a fit depends on. It writes nothing. */
    Study<?> study();

    StudyOptions options();
}
