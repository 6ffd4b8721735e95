/** NUTS, HMC, the optimiser, draws and diagnostics. */
@SuppressWarnings({"requires-automatic", "module"})
module org.kemiri.sampler {
    requires transitive org.kemiri.core;
    requires commons.math3;
    requires ejml.core;
    requires ejml.ddense;
    requires org.apache.commons.numbers.gamma;
    requires org.apache.commons.rng.api;
    requires org.apache.commons.rng.sampling;

    exports org.kemiri.sampler;
    exports org.kemiri.sampler.parts;
    exports org.kemiri.sampler.internal to
            org.kemiri.sbc;
    exports org.kemiri.sampler.internal.diagnose to
            org.kemiri.sbc,
            org.kemiri.io;
    exports org.kemiri.sampler.internal.store to
            org.kemiri.io;
}
