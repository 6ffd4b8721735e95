// Each variance needs the day before's return, yet all returns share one statement.
// The bound on `memory` depends on another parameter, and Stan does not normalise it.
data {
  int<lower=2> T;
  vector[T] y;
  real<lower=0> first_sd;
}
parameters {
  real mu;
  real<lower=0> floor_var;
  real<lower=0, upper=1> shock;
  real<lower=0, upper=1 - shock> memory;
}
model {
  vector[T] v;
  v[1] = square(first_sd);
  for (t in 2:T) {
    v[t] = floor_var + shock * square(y[t - 1] - mu) + memory * v[t - 1];
  }
  mu ~ normal(0, 10);
  floor_var ~ normal(0, 5);
  shock ~ beta(2, 2);
  memory ~ beta(2, 2);
  y ~ normal(mu, sqrt(v));
}
