#include <stdint.h>
#include <stdio.h>

void reverse(char *To, const char *From, uint64_t Size);

int main(void) {
  static const char Text[] = "htgnel rotcev yreve ta emas eht";
  char Reversed[sizeof Text] = "";
  reverse(Reversed, Text, sizeof Text - 1);
  puts(Reversed);
}
