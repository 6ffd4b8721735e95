// stores.stan, with one level for all the stores.
data {
  int<lower=0> N;
  vector[N] price, sales;
}
parameters {
  real base, slope;
  real<lower=0> noise;
}
model {
  base ~ normal(20, 5);
  slope ~ normal(0, 3);
  noise ~ lognormal(1, 0.5);
  sales ~ normal(base + slope * (price - mean(price)), noise);
}
