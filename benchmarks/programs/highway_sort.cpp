// Sorts keys of three widths with VQSort, and checks against std::sort.
#include "highway.h"

#include <hwy/contrib/sort/traits-inl.h>
#include <hwy/contrib/sort/vqsort-inl.h>

#include <algorithm>
#include <vector>

// A fixed seed makes the pivots, and so the instruction count, repeatable.
void hwy::Sorter::Fill24Bytes(const void *, size_t seed, void *bytes) {
  uint64_t state = seed;
  for (int i = 0; i < 24; ++i)
    static_cast<uint8_t *>(bytes)[i] = next_random(&state);
}

template <typename T, template <typename> class Order, typename Compare>
static void sortKeys(const char *name, Compare before) {
  using Traits = hn::detail::SharedTraits<hn::detail::TraitsLane<Order<T>>>;
  uint64_t state = sizeof(T);
  alignas(256) static T buffer[8192];
  for (size_t count : {1, 7, 100, 1000, 6000}) {
    std::vector<T> keys(count);
    for (T &key : keys)
      key = static_cast<T>(static_cast<int32_t>(next_random(&state)) >> 12);
    std::vector<T> expected = keys;
    std::sort(expected.begin(), expected.end(), before);
    hn::Sort(hn::SortTag<T>(), Traits(), keys.data(), count, buffer);
    CHECK(keys == expected);
  }
  printf("%s sorted\n", name);
}

int main() {
  sortKeys<int16_t, hn::detail::OrderAscending>("i16", std::less<>());
  sortKeys<float, hn::detail::OrderDescending>("f32", std::greater<>());
  sortKeys<uint64_t, hn::detail::OrderAscending>("u64", std::less<>());
  puts("ok");
}
