data {
  int<lower=0> N;
  vector[N] discount, watched, stay;
}
transformed data {
  vector[N] log_stay = log(stay);
  vector[N] left;
  for (n in 1 : N) left[n] = stay[n] < watched[n];
}
parameters {
  real base, effect;
  real<lower=0> ageing, tail;
}
model {
  vector[N] log_odds = ageing * (log_stay - base - effect * discount);
  base ~ normal(2, 0.5);
  effect ~ normal(0, 0.5);
  ageing ~ lognormal(0.3, 0.3);
  tail ~ lognormal(0, 0.3);
  target += dot_product(left, log(ageing * tail) + log_odds) - dot_product(tail + left, log1p_exp(log_odds));
}
