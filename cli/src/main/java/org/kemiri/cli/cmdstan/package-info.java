/** CmdStan's protocol: what a built model, and the tools of a CmdStan folder, say to CmdStanPy and CmdStanR. */
@NullMarked
package org.kemiri.cli.cmdstan;

import org.jspecify.annotations.NullMarked;
