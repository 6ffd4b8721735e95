functions {
  #include bases.stan
}
data {
  int N;
  vector[N] day, temperature;
}
transformed data {
  matrix[N, 12] basis = append_col(spline_basis(temperature, 8), yearly_basis(day));
}
generated quantities {
  real base = normal_rng(0, 2), noise = lognormal_rng(0, 0.3);
  real bend = lognormal_rng(0, 0.4), swing = lognormal_rng(-1, 0.4);
  array[8] real curve_weights = normal_rng(zeros_vector(8), bend);
  array[4] real cycle_weights = normal_rng(zeros_vector(4), swing);
  array[N] real use = normal_rng(base + basis * to_vector(append_array(curve_weights, cycle_weights)), noise);
}
