data {
  int<lower=0> N, S;
  array[N] int<lower=1, upper=S> site;
  vector[S] forest;
  vector[N] wind;
  array[N] int<lower=0, upper=1> seen;
}
transformed data {
  array[S] int sightings = rep_array(0, S);
  for (n in 1 : N) sightings[site[n]] += seen[n];
}
parameters {
  real base, by_forest, ease, by_wind;
}
model {
  vector[S] odds = base + by_forest * forest;
  vector[S] if_present = log_inv_logit(odds);
  base ~ normal(0, 1);
  by_forest ~ normal(0, 1);
  ease ~ normal(0, 1);
  by_wind ~ normal(0, 1);
  for (n in 1 : N) if_present[site[n]] += bernoulli_logit_lpmf(seen[n] | ease + by_wind * wind[n]);
  for (s in 1 : S) {
    target += sightings[s] > 0 ? if_present[s] : log_sum_exp(if_present[s], log1m_inv_logit(odds[s]));
  }
}
