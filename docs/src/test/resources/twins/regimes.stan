data {
  int<lower=0> T;
  vector[3] usual;
  array[3] vector[3] habit;
  vector[T] y;
}
parameters {
  vector[3] level;
  real<lower=0> noise;
  simplex[3] first;
  array[3] simplex[3] moves;
}
model {
  matrix[3, 3] transition;
  matrix[3, T] logs;
  level ~ normal(usual, 0.5);
  noise ~ lognormal(0, 0.2);
  first ~ dirichlet([3, 3, 3]');
  moves ~ dirichlet(habit);
  for (k in 1 : 3) transition[k] = moves[k]';
  for (t in 1 : T) {
    for (k in 1 : 3) logs[k, t] = normal_lpdf(y[t] | level[k], noise);
  }
  target += hmm_marginal(logs, transition, first);
}
