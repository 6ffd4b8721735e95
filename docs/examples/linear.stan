// Linear.java, in Stan.
data {
  int<lower=0> N;
  vector[N] x, y;
}
parameters {
  real alpha, beta;
  real<lower=0> sigma;
}
model {
  alpha ~ normal(0, 2.5);
  beta ~ normal(0, 1);
  sigma ~ normal(0, 1);
  y ~ normal(x * beta + alpha, sigma);
}
