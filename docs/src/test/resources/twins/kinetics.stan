functions {
  vector rate(real t, vector y, real clearance, real outflow, real return_flow) {
    real exchange = outflow * y[1] - return_flow * y[2];
    return [-clearance * y[1] - exchange, exchange]';
  }
}
data {
  int<lower=0> N, J;
  array[N] int subject;  // in order, and the hours in order within each
  array[N] real hours;
  vector[J] dose;
  vector[N] level;
}
transformed data {
  array[J] int count = rep_array(0, J);
  for (n in 1 : N) count[subject[n]] += 1;
}
parameters {
  real typical;
  real<lower=0> spread;
  vector[J] z;
  real<lower=0> outflow, return_flow, volume, noise;
}
model {
  vector[N] amount;
  int first = 1;
  for (j in 1 : J) {
    amount[first : first + count[j] - 1] = to_vector(ode_rk45(rate, [dose[j], 0]', 0, segment(hours, first, count[j]),
                                                              exp(typical + spread * z[j]), outflow, return_flow)[ : , 1]);
    first += count[j];
  }
  typical ~ normal(-1.5, 0.3);
  spread ~ lognormal(-1.5, 0.3);
  z ~ std_normal();
  outflow ~ lognormal(-0.5, 0.3);
  return_flow ~ lognormal(-1, 0.3);
  volume ~ lognormal(2, 0.3);
  noise ~ lognormal(-1.5, 0.3);
  level ~ lognormal(log(amount / volume), noise);
}
