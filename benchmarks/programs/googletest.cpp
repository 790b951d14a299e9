// All of googletest, running tests of containers, threads and exceptions.
// Flags: -I/usr/src/googletest/googletest
// -I/usr/src/googletest/googletest/include
#include <src/gtest-all.cc>

#include <gtest/gtest-spi.h>

#include <atomic>
#include <map>
#include <numeric>
#include <thread>

struct Counted {
  static thread_local int alive;
  Counted() { ++alive; }
  ~Counted() { --alive; }
};
thread_local int Counted::alive;

[[gnu::noinline]] static void descend(int depth) {
  Counted guard;
  if (depth == 0)
    throw std::out_of_range("bottom");
  descend(depth - 1);
}

TEST(Exceptions, UnwindEveryFrame) {
  EXPECT_THROW(descend(20), std::out_of_range);
  EXPECT_EQ(Counted::alive, 0);
}

TEST(Failures, AreReported) {
  EXPECT_NONFATAL_FAILURE(EXPECT_EQ(std::string("a\nb"), "a\nc"), "With diff");
  EXPECT_NONFATAL_FAILURE(EXPECT_DOUBLE_EQ(0.5, 0.25), "0.25");
  EXPECT_FATAL_FAILURE(ASSERT_NO_THROW(descend(2)), "bottom");
}

TEST(Threads, ShareAtomicsButNotThreadLocals) {
  Counted mine;
  std::atomic<int> total = 0;
  std::thread([&] { total += 10 + Counted::alive; }).join();
  EXPECT_EQ(total, 10);
}

template <typename T> struct Sums : testing::Test {};
using Numbers = testing::Types<int16_t, uint64_t, float, long double>;
TYPED_TEST_SUITE(Sums, Numbers);

TYPED_TEST(Sums, MatchTheFormula) {
  std::vector<TypeParam> v(200);
  std::iota(v.begin(), v.end(), 1);
  EXPECT_EQ(std::accumulate(v.begin(), v.end(), TypeParam()), TypeParam(20100));
}

struct Maps : testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Sizes, Maps, testing::Range(1, 200, 9));

TEST_P(Maps, FindWhatWasInserted) {
  std::map<std::string, int> map;
  for (int i = 0; i < GetParam(); ++i)
    map[std::to_string(i * 7)] = i;
  for (const auto &[key, value] : map)
    EXPECT_EQ(std::stoi(key), value * 7);
}

int main(int argc, char **argv) {
  GTEST_FLAG_SET(print_time, false);
  testing::InitGoogleTest(&argc, argv);
  if (RUN_ALL_TESTS() ||
      testing::UnitTest::GetInstance()->successful_test_count() != 30)
    return 1;
  puts("ok");
}
