data {
  int T;
  vector[3] usual;
  array[3] vector[3] habit;
}
generated quantities {
  array[3] real level = normal_rng(usual, 0.5);
  real noise = lognormal_rng(0, 0.2);
  vector[3] first = dirichlet_rng([3, 3, 3]');
  array[3] vector[3] moves;
  array[T] int regime;
  vector[T] y;
  for (k in 1 : 3) moves[k] = dirichlet_rng(habit[k]);
  for (t in 1 : T) {
    regime[t] = categorical_rng(t == 1 ? first : moves[regime[t - 1]]);
    y[t] = normal_rng(level[regime[t]], noise);
  }
}
