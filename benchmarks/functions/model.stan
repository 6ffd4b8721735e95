// One case for each value of `which`. The script beside this file names them in order.
data {
  int which;
}
transformed data {
  array[15] int lengths = {200, 200, 200, 1024, 1000, 1009, 1024, 900, 400, 100, 100, 100, 100, 60, 200};
  int N = which <= 15 ? lengths[which] : 0;
  int K = which == 14 ? 6 : to_int(sqrt(N));
  vector[N] generic = sin(square(linspaced_vector(N, 1, max(N, 1))));
  int trials = which <= 15 ? 0 : which <= 19 ? 500 : 20;
  vector[trials] rt = 0.45 + exp(linspaced_vector(trials, -2.5, 0.7));
}
parameters {
  complex_vector[N] z;
  vector[trials > 0 ? 7 : 0] p;
}
model {
  if (which == 1) {
    target += sum(abs(z .* reverse(z) ./ (z + 2i)));
  } else if (which == 2) {
    for (n in 1:N) target += norm(exp(z[n]) + log(z[n]) + sqrt(z[n]) + z[n] ^ 1.5);
  } else if (which == 3) {
    for (n in 1:N) target += norm(sin(z[n]) + tanh(z[n]) + asin(z[n]) + acosh(z[n]) + atan(z[n]));
  } else if (which <= 6) {
    target += dot_self(get_real(fft(z)));
  } else if (which <= 14) {
    complex_matrix[N %/% K, K] m = to_matrix(z + generic, N %/% K, K);
    if (which == 7) target += sum(square(get_real(fft2(m))));
    if (which == 8) target += sum(square(get_real(m * m)));
    if (which == 9) target += sum(square(get_real(m' / m)));
    if (which == 10) target += sum(abs(eigenvalues(get_real(m))));
    if (which == 11) target += sum(abs(eigenvectors(m)));
    if (which == 12) target += sum(abs(eigenvectors_sym(m + m')));
    if (which == 13) target += sum(abs(complex_schur_decompose_t(m)));
    if (which == 14) target += sum(abs(svd_U(m)));
  } else if (which == 15) {
    target += sum(abs(cumulative_sum(z))) + norm(dot_product(z, z)) + norm(prod(z / 1.4));
  } else {
    vector[7] q = [1, 0.1, 0.3, -1, 0.3, 0.05, 0.05]' + [1, 0.2, 0.4, 3, 1, 0.2, 0.2]' .* inv_logit(p);
    for (y in rt) {
      if (which == 16) target += wiener_lpdf(y | q[1], q[2], q[3], q[4]);
      if (which == 17) target += wiener_lpdf(y | q[1], q[2], q[3], q[4], q[5]);
      if (which == 18) target += wiener_lcdf_unnorm(y, q[1], q[2], q[3], q[4]);
      if (which == 19) target += wiener_lccdf_unnorm(y, q[1], q[2], q[3], q[4]);
      if (which == 20) target += wiener_lpdf(y | q[1], q[2], q[3], q[4], q[5], q[6], q[7]);
      if (which == 21) target += wiener_lpdf(y | q[1], q[2], q[3], q[4], q[5], 0, q[7]);
      if (which == 22) target += wiener_lcdf_unnorm(y, q[1], q[2], q[3], q[4], q[5], q[6], q[7]);
      if (which == 23) target += wiener_lccdf_unnorm(y, q[1], q[2], q[3], q[4], q[5], 0, 0);
    }
  }
}
