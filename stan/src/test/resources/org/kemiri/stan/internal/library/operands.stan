// Operands that move in an arbitrary direction with x, and sums that give every element of a result its own weight.
real number(real seed, real x) {
  return sin(seed * seed) + x * cos(3 * seed);
}
matrix dense(int m, int n, real seed, real x) {
  matrix[m, n] result;
  for (j in 1:n) {
    for (i in 1:m) {
      result[i, j] = number(seed + 1.1 * i + 4.7 * j, x);
    }
  }
  return result;
}
vector column(int n, real seed, real x) {
  return dense(n, 1, seed, x)[:, 1];
}
array[] real numbers(int n, real seed, real x) {
  return to_array_1d(column(n, seed, x));
}
array[] vector columns(int count, int n, real seed, real x) {
  array[count] vector[n] result;
  for (k in 1:count) {
    result[k] = column(n, seed + k, x);
  }
  return result;
}
matrix factor(int n, real seed, real x) {
  matrix[n, n] result = dense(n, n, seed, x) / 2;
  for (j in 1:n) {
    result[j, j] = exp(result[j, j]);
    for (i in 1:(j - 1)) {
      result[i, j] = 0;
    }
  }
  return result;
}
matrix spd(int n, real seed, real x) {
  return tcrossprod(factor(n, seed, x));
}
matrix unit_rows(matrix m) {
  return diag_pre_multiply(inv_sqrt(rows_dot_self(m)), m);
}
matrix stochastic(int n, real seed, real x) {
  matrix[n, n] weights = exp(dense(n, n, seed, x));
  return diag_pre_multiply(inv(weights * rep_vector(1, n)), weights);
}
real weigh(real value) {
  return value;
}
real weigh(matrix m) {
  real total = rows(m) + 0.1 * cols(m);
  for (j in 1:cols(m)) {
    for (i in 1:rows(m)) {
      total += m[i, j] * cos(i + 2.5 * j);
    }
  }
  return total;
}
real weigh(vector v) {
  return weigh(to_matrix(v));
}
real weigh(row_vector v) {
  return weigh(to_matrix(v));
}
real weigh(array[] real a) {
  return weigh(to_vector(a));
}
real weigh(array[,] real a) {
  return weigh(to_matrix(a));
}
real weigh(array[] vector a) {
  real total = 0;
  for (k in 1:size(a)) {
    total += weigh(a[k]) / k;
  }
  return total;
}
real weigh(complex z) {
  return get_real(z) + 0.7 * get_imag(z);
}
real weigh(complex_matrix z) {
  return weigh(get_real(z)) + 0.7 * weigh(get_imag(z));
}
real weigh(complex_vector z) {
  return weigh(to_matrix(z));
}
real weigh(complex_row_vector z) {
  return weigh(to_matrix(z));
}
real weigh(array[] complex z) {
  return weigh(to_vector(z));
}
// What a decomposition's order and phases leave unchanged.
complex_matrix adjoint(complex_matrix m) {
  return conj(m)';
}
complex_matrix composed(complex_matrix left, complex_vector values, complex_matrix right) {
  return diag_post_multiply(left, values) * adjoint(right);
}
real gap(complex_matrix one, complex_matrix other) {
  return sqrt(sum(square(abs(one - other))));
}
real gap(complex_vector one, complex_vector other) {
  return gap(to_matrix(one), to_matrix(other));
}
