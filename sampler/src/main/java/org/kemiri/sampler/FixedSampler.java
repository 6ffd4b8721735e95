package org.kemiri.sampler;

/** Stays at the starting point. */
enum FixedSampler implements Sampler {
    INSTANCE;

    @Override
    public Kernel newKernel(Kernel.Setup setup) {
        return new Kernel() {
            private double[] position = setup.position();
            private double logDensity = setup.logDensity();

            @Override
            public void step() {}

            @Override
            public double[] position() {
                return position;
            }

            @Override
            public double logDensity() {
                return logDensity;
            }

            @Override
            public void moveTo(double[] destination) {
                position = destination.clone();
                logDensity = setup.density().evaluate(position, setup.gradient());
            }
        };
    }

    @Override
    public int defaultWarmup(int dimension) {
        return 0;
    }

    @Override
    public String toString() {
        return "fixed";
    }
}
