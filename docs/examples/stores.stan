// Sales fall with the price, from a level that differs by store. The numbers in stores.csv are made up.
data {
  int<lower=0> N, J;
  array[N] int<lower=1, upper=J> store;
  vector[N] price, sales;
}
parameters {
  real base, slope;
  real<lower=0> spread, noise;
  vector[J] level;
}
model {
  base ~ normal(20, 5);
  slope ~ normal(0, 3);
  spread ~ normal(0, 3);
  noise ~ lognormal(1, 0.5);
  level ~ normal(base, spread);
  sales ~ normal(level[store] + slope * (price - mean(price)), noise);
}
