// The B-splines by de Boor's recursion, times the coefficients that each weight gives them.
matrix spline_basis(vector x, int K) {
  int M = K + 1;
  vector[size(x)] u = (x - min(x)) / (max(x) - min(x)) * (M - 3) + 4;
  matrix[size(x), M + 4] B;
  for (n in 1 : size(x)) {
    for (j in 1 : M + 4) B[n, j] = j <= u[n] && u[n] < j + 1;
    for (degree in 1 : 3) {
      for (j in 1 : M + 3) B[n, j] = ((u[n] - j) * B[n, j] + (j + degree + 1 - u[n]) * B[n, j + 1]) / degree;
    }
  }
  matrix[M - 2, M] D = rep_matrix(0, M - 2, M);
  for (i in 1 : M - 2) D[i, i : i + 2] = [1, -2, 1];
  matrix[M, K - 1] curves = diag_post_multiply(eigenvectors_sym(D' * D)[ : , 3 : ], inv_sqrt(eigenvalues_sym(D' * D)[3 : ]));
  for (k in 1 : K - 1) curves[ : , k] *= curves[1, k] < 0 ? -1 : 1;
  vector[M] line = linspaced_vector(M, -1, 1);
  return B[ : , 1 : M] * append_col(line / norm2(line), curves / norm2(to_vector(curves))) * sqrt(M / 2.0);
}

matrix yearly_basis(vector day) {
  vector[size(day)] angle = 2 * pi() * day / 365.25;
  return append_col(append_col(sin(angle), cos(angle)), append_col(sin(2 * angle), cos(2 * angle))) / sqrt(2);
}
