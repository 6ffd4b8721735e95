functions {
  vector lift(vector spend, real decay, real ceiling, real half, real slope) {
    vector[size(spend)] stock;
    real last = 0;
    for (t in 1 : size(spend)) {
      last = spend[t] + decay * last;
      stock[t] = last;
    }
    vector[size(spend)] pressure = pow(stock / half, slope);
    return ceiling * (pressure ./ (pressure + 1));
  }
}
data {
  int<lower=0> T;
  vector[T] tv, search, sales;
}
parameters {
  real base;
  real<lower=0> noise;
  real<lower=0, upper=1> tv_decay;
  real<lower=0> tv_ceiling, tv_half, tv_slope;
  real<lower=0, upper=1> search_decay;
  real<lower=0> search_ceiling, search_half, search_slope;
}
model {
  base ~ normal(5, 1);
  noise ~ lognormal(-1, 0.3);
  tv_decay ~ beta(3, 3);
  tv_ceiling ~ lognormal(0.5, 0.4);
  tv_half ~ lognormal(0.5, 0.3);
  tv_slope ~ lognormal(0.3, 0.2);
  search_decay ~ beta(3, 3);
  search_ceiling ~ lognormal(0.5, 0.4);
  search_half ~ lognormal(0.5, 0.3);
  search_slope ~ lognormal(0.3, 0.2);
  sales ~ normal(base + lift(tv, tv_decay, tv_ceiling, tv_half, tv_slope)
                 + lift(search, search_decay, search_ceiling, search_half, search_slope), noise);
}
