#include <stdio.h>

void cases(void);

float opaque(float X) { return X; }
void show(float Re, float Im) { printf("%g %g\n", Re, Im); }
int main(void) { cases(); }
