data {
  int<lower=0> N;
  vector[N] dial, error;
}
parameters {
  real bias, drift;
  real noise;
}
model {
  bias ~ normal(0, 5);
  drift ~ normal(0, 2);
  noise ~ exponential(2);
  error ~ normal(bias + drift * (dial - 200) / 50, noise);
}
