data {
  int N, S;
  array[N] int site;
  vector[S] forest;
  vector[N] wind;
}
generated quantities {
  real base = normal_rng(0, 1), by_forest = normal_rng(0, 1), ease = normal_rng(0, 1), by_wind = normal_rng(0, 1);
  array[S] int present = bernoulli_logit_rng(base + by_forest * forest);
  int occupied = sum(present);
  array[N] int seen;
  for (n in 1 : N) seen[n] = present[site[n]] && bernoulli_logit_rng(ease + by_wind * wind[n]);
}
