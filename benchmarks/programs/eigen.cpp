// Products, a factorisation and array math with Eigen's SVE packets.
// Flags: -I/usr/include/eigen3 -DEIGEN_ARM64_USE_SVE -DNDEBUG
// Vector bits: 256
#include <Eigen/Core>
#include <Eigen/LU>

#include "check.h"

template <typename Matrix> static Matrix seeded(int rows, int columns) {
  uint64_t state = rows * columns;
  Matrix m(rows, columns);
  for (int i = 0; i < m.size(); ++i)
    m(i) = static_cast<int>(next_random(&state) % 17) - 8;
  return m;
}

// Small integers keep the products exact in any order of summation.
template <typename Matrix> static void checkProduct() {
  auto a = seeded<Matrix>(53, 41), b = seeded<Matrix>(41, 37);
  Matrix c = a * b;
  for (int i = 0; i < c.rows(); i += 3)
    for (int j = 0; j < c.cols(); j += 2) {
      typename Matrix::Scalar sum = 0;
      for (int k = 0; k < a.cols(); ++k)
        sum += a(i, k) * b(k, j);
      CHECK(c(i, j) == sum);
    }
}

static void checkSolve() {
  auto a = seeded<Eigen::MatrixXf>(48, 48);
  a.diagonal().array() += 100;
  auto x = seeded<Eigen::VectorXf>(48, 1);
  Eigen::VectorXf b = a * x;
  CHECK((a.partialPivLu().solve(b) - x).cwiseAbs().maxCoeff() < 1e-3f);
}

static void checkArrays() {
  Eigen::ArrayXf x = Eigen::ArrayXf::LinSpaced(1001, 0.5f, 6);
  CHECK((x.log().exp() - x).abs().maxCoeff() < 1e-4f);
  CHECK(std::abs((x.sin().square() + x.cos().square()).mean() - 1) < 1e-4f);
  CHECK(x.tanh().minCoeff() > 0.46f && x.reverse()(0) == 6);
}

int main() {
  checkProduct<Eigen::MatrixXf>();
  checkProduct<Eigen::MatrixXi>();
  checkSolve();
  checkArrays();
  puts("ok");
}
