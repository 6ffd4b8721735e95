data {
  int N, J;
  array[N] int subject;
  vector[N] hours;
  vector[J] dose;
}
generated quantities {
  real typical = normal_rng(-1.5, 0.3), spread = lognormal_rng(-1.5, 0.3);
  array[J] real clearance = lognormal_rng(rep_vector(typical, J), spread);
  real outflow = lognormal_rng(-0.5, 0.3), return_flow = lognormal_rng(-1, 0.3);
  real volume = lognormal_rng(2, 0.3), noise = lognormal_rng(-1.5, 0.3);
  vector[N] level;
  for (n in 1 : N) {
    matrix[2, 2] rates = [[-clearance[subject[n]] - outflow, return_flow], [outflow, -return_flow]];
    level[n] = lognormal_rng(log(dose[subject[n]] * matrix_exp(hours[n] * rates)[1, 1] / volume), noise);
  }
}
