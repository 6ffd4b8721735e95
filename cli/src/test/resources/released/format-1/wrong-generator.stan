data {
  int N;
  vector[N] x;
}
generated quantities {
  real a = normal_rng(0, 2);
  real b = normal_rng(0, 1);
  real sigma = lognormal_rng(0, 0.3);
  vector[N] y = to_vector(normal_rng(a + b * x, 4 * sigma));
}
