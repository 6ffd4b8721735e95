data {
  int N;
  vector[N] x;
  vector[N] y;
  vector[2] x_new;
}
parameters {
  real a;
  real b;
  real<lower=0> sigma;
}
model {
  a ~ normal(0, 2);
  b ~ normal(0, 1);
  sigma ~ lognormal(0, 0.3);
  y ~ normal(a + b * x, sigma);
}
generated quantities {
  vector[2] mu_new = a + b * x_new;
  array[2] real y_new = normal_rng(mu_new, sigma);
  vector[N] log_lik;
  for (n in 1:N) log_lik[n] = normal_lpdf(y[n] | a + b * x[n], sigma);
}
