functions {
  real lift(vector spend, int week, real decay, real ceiling, real half, real slope) {
    real stock = 0;
    for (t in 1 : week) stock += spend[t] * decay ^ (week - t);
    return ceiling * stock ^ slope / (stock ^ slope + half ^ slope);
  }
}
data {
  int T;
  vector[T] tv, search;
}
generated quantities {
  real base = normal_rng(5, 1), noise = lognormal_rng(-1, 0.3);
  real tv_decay = beta_rng(3, 3), search_decay = beta_rng(3, 3);
  real tv_ceiling = lognormal_rng(0.5, 0.4), search_ceiling = lognormal_rng(0.5, 0.4);
  real tv_half = lognormal_rng(0.5, 0.3), search_half = lognormal_rng(0.5, 0.3);
  real tv_slope = lognormal_rng(0.3, 0.2), search_slope = lognormal_rng(0.3, 0.2);
  vector[T] sales;
  for (t in 1 : T) {
    sales[t] = normal_rng(base + lift(tv, t, tv_decay, tv_ceiling, tv_half, tv_slope)
                          + lift(search, t, search_decay, search_ceiling, search_half, search_slope), noise);
  }
}
