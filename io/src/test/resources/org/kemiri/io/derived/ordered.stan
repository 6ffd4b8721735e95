// The elements have different priors, so sorting their draws would be wrong.
data {
  int<lower=1> N;
  array[N] vector[3] y;
}
parameters {
  ordered[3] level;
}
model {
  level ~ normal([1, 0, 0.5]', [0.5, 2, 1]');
  for (n in 1:N) {
    y[n] ~ normal(level, 3);
  }
}
