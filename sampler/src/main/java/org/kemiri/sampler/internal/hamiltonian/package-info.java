/** Hamiltonian dynamics: metrics, the leapfrog integrator and trajectories. Not part of the API. */
@NullMarked
package org.kemiri.sampler.internal.hamiltonian;

import org.jspecify.annotations.NullMarked;
