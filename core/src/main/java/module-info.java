/** Java models, their compiler and its library. */
// EJML has no descriptor, and the modules named after "to" are built after this one.
@SuppressWarnings({"requires-automatic", "module"})
module org.kemiri.core {
    requires transitive java.sql;
    requires static transitive org.jspecify;
    requires ejml.core;
    requires ejml.ddense;
    requires org.apache.commons.numbers.gamma;
    requires org.apache.commons.rng.api;
    requires org.apache.commons.rng.sampling;
    requires org.objectweb.asm;
    requires org.objectweb.asm.commons;

    exports org.kemiri;
    exports org.kemiri.internal.audit to
            org.kemiri.sampler,
            org.kemiri.sbc;
    exports org.kemiri.internal.data to
            org.kemiri.io;
    exports org.kemiri.internal.fitted to
            org.kemiri.sampler,
            org.kemiri.sbc,
            org.kemiri.io;
    exports org.kemiri.internal.ir to
            org.kemiri.stan;
    exports org.kemiri.internal.program to
            org.kemiri.stan;
    exports org.kemiri.internal.model to
            org.kemiri.stan;
    exports org.kemiri.internal.model.code to
            org.kemiri.stan;
    exports org.kemiri.internal.model.tree to
            org.kemiri.stan;
    exports org.kemiri.internal.simd to
            org.kemiri.sampler,
            org.kemiri.sbc;
    exports org.kemiri.internal.threads to
            org.kemiri.sampler;
    exports org.kemiri.util.internal to
            org.kemiri.sampler,
            org.kemiri.sbc,
            org.kemiri.stan,
            org.kemiri.io;

    uses org.kemiri.internal.spi.CoreEngine;

    provides org.kemiri.internal.spi.CoreEngine with
            org.kemiri.internal.dsl.CoreProvider;
}
