data {
  int N;
  vector[N] discount, watched;
}
generated quantities {
  real base = normal_rng(2, 0.5), effect = normal_rng(0, 0.5);
  real ageing = lognormal_rng(0.3, 0.3), tail = lognormal_rng(0, 0.3);
  vector[N] stay;
  for (n in 1 : N) {
    real rate = gamma_rng(tail, 1);
    stay[n] = fmin(watched[n], weibull_rng(ageing, exp(base + effect * discount[n]) * rate ^ (-1 / ageing)));
  }
}
