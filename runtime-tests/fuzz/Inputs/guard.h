// Lets one process survive the programs that crash or never end:
//   int signal = sigsetjmp(escape, 1);
//   if (!signal) { limit_time(...); run(); }
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

static sigjmp_buf escape;
static void on_signal(int number) { siglongjmp(escape, number); }

static void catch_signals(void) {
  static char stack[1 << 17];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, 0);
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
  const int numbers[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGVTALRM};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; ++i)
    sigaction(numbers[i], &action, 0);
}

// In CPU time, which a busy machine does not use up. Zero lifts the limit.
static void limit_time(int milliseconds) {
  struct timeval left = {milliseconds / 1000, milliseconds % 1000 * 1000};
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = left}, 0);
}
