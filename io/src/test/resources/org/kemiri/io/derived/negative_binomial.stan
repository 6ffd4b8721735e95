// y ~ x + offset(log(exposure)), laid out as older versions of brms would.
data {
  int<lower=1> N;
  array[N] int Y;
  int<lower=1> K;
  matrix[N, K] X;
  vector[N] offsets;
  int prior_only;
}
transformed data {
  int Kc = K - 1;
  matrix[N, Kc] Xc;
  vector[Kc] means_X;
  for (i in 2:K) {
    means_X[i - 1] = mean(X[, i]);
    Xc[, i - 1] = X[, i] - means_X[i - 1];
  }
}
parameters {
  vector[Kc] b;
  real Intercept;
  real<lower=0> shape;
}
transformed parameters {
  real lprior = 0;
  lprior += normal_lpdf(b | 0, 0.5);
  lprior += normal_lpdf(Intercept | 1.5, 1);
  lprior += inv_gamma_lpdf(shape | 4, 10);
}
model {
  if (!prior_only) {
    vector[N] mu = rep_vector(0.0, N);
    mu += Intercept + offsets;
    target += neg_binomial_2_log_glm_lpmf(Y | Xc, mu, b, shape);
  }
  target += lprior;
}
generated quantities {
  real b_Intercept = Intercept - dot_product(means_X, b);
}
