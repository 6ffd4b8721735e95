// A trial with two arms and a continuous outcome.
data {
  int<lower=0> N;
  vector[N] treated, y;
}
parameters {
  real base, effect;
  real<lower=0> sigma;
}
model {
  base ~ normal(0, 1);
  effect ~ normal(0, 0.5);
  sigma ~ lognormal(0, 0.5);
  y ~ normal(base + effect * treated, sigma);
}
