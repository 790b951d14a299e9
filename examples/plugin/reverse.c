#include <arm_sve.h>

void reverse(char *To, const char *From, uint64_t Size) {
  for (uint64_t Done = 0; Done < Size; Done += svcntb()) {
    svbool_t Active = svwhilelt_b8(Done, Size);
    uint64_t Count = svcntp_b8(Active, Active);
    svuint8_t Bytes =
        svld1(Active, (const uint8_t *)From + Size - Done - Count);
    svst1(Active, (uint8_t *)To + Done,
          svtbl(Bytes, svindex_u8(Count - 1, -1)));
  }
}
