// SVE vectors cannot be array elements, so a tile's accumulators are variables
// named c<row><column>, and these macros repeat a statement for each row.
#define SIX(F) F(0) F(1) F(2) F(3) F(4) F(5)
#define EIGHT(F) SIX(F) F(6) F(7)
#define FOURTEEN(F) EIGHT(F) F(8) F(9) F(10) F(11) F(12) F(13)

#define STORE_AT(r, j, width) svst1_vnum(all, out, r *width + j, c##r##j);
#define STORE_TWO(r) STORE_AT(r, 0, 2) STORE_AT(r, 1, 2)
#define STORE_THREE(r) STORE_AT(r, 0, 3) STORE_AT(r, 1, 3) STORE_AT(r, 2, 3)
#define STORE_FOUR(r)                                                          \
  STORE_AT(r, 0, 4) STORE_AT(r, 1, 4) STORE_AT(r, 2, 4) STORE_AT(r, 3, 4)
