// Builds and walks a tree: pointers, recursion and early returns.
// Inputs: bytes

struct Node {
  struct Node *left, *right;
  long key;
};

static long depths(const struct Node *node, long depth) {
  if (!node)
    return 0;
  return depth + depths(node->left, depth + 1) + depths(node->right, depth + 1);
}

void kernel(struct Node *restrict nodes, const long *keys, const void *b,
            long n) {
  struct Node *root = 0;
  for (long i = 1; i < n / 8; ++i) {
    struct Node **link = &root;
    while (*link)
      link = keys[i] < (*link)->key ? &(*link)->left : &(*link)->right;
    nodes[i].key = keys[i];
    *link = &nodes[i];
  }
  nodes[0].key = depths(root, 1);
  // Addresses differ between builds, so they stay out of the checksum.
  for (long i = 1; i < n / 8; ++i)
    nodes[i].left = nodes[i].right = 0;
}
