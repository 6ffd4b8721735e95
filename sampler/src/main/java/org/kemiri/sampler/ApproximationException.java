package org.kemiri.sampler;

import org.kemiri.KemiriException;

/** A method found no approximation at all, as when Laplace's meets a posterior that has no mode. */
public final class ApproximationException extends KemiriException {
    ApproximationException(String message) {
        super(message);
    }
}
