functions {
  #include bases.stan
}
data {
  int<lower=0> N;
  vector[N] day, temperature, use;
}
transformed data {
  matrix[N, 8] curve_basis = spline_basis(temperature, 8);
  matrix[N, 4] cycle_basis = yearly_basis(day);
}
parameters {
  real base;
  real<lower=0> noise, bend, swing;
  vector<multiplier=bend>[8] curve_weights;
  vector<multiplier=swing>[4] cycle_weights;
}
model {
  base ~ normal(0, 2);
  noise ~ lognormal(0, 0.3);
  bend ~ lognormal(0, 0.4);
  swing ~ lognormal(-1, 0.4);
  curve_weights ~ normal(0, bend);
  cycle_weights ~ normal(0, swing);
  use ~ normal(curve_basis * curve_weights + cycle_basis * cycle_weights + base, noise);
}
