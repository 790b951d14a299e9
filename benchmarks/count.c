//===- count.c - A QEMU plugin that counts executed instructions ----------===//
//
// Writes "ADDRESS INSTRUCTIONS EXECUTIONS" for every block that ran, then an
// empty line. It does so at exit, and whenever the program calls getppid, which
// lets a program bracket the code that is to be measured.
//
//===----------------------------------------------------------------------===//

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

// The part of QEMU's plugin interface that is used; Debian ships no header.
typedef uint64_t PluginId;
struct qemu_plugin_tb;
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *);
uint64_t qemu_plugin_tb_vaddr(const struct qemu_plugin_tb *);
void qemu_plugin_outs(const char *);
void qemu_plugin_register_vcpu_tb_trans_cb(PluginId,
                                           void (*)(PluginId,
                                                    struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *,
                                          void (*)(unsigned, void *), int,
                                          void *);
void qemu_plugin_register_vcpu_syscall_ret_cb(PluginId,
                                              void (*)(PluginId, unsigned,
                                                       int64_t, int64_t));
void qemu_plugin_register_atexit_cb(PluginId, void (*)(PluginId, void *),
                                    void *);

enum { NoRegisterAccess = 0, AArch64Getppid = 173 };

struct Block {
  uint64_t Address;
  size_t Instructions;
  _Atomic uint64_t Executions;
  struct Block *Next;
};

// The translation callback takes no user data.
static struct Block *_Atomic Blocks;

static void execute(unsigned CPU, void *Data) {
  (void)CPU;
  ++((struct Block *)Data)->Executions;
}

static void translate(PluginId Id, struct qemu_plugin_tb *TB) {
  (void)Id;
  struct Block *B = calloc(1, sizeof *B);
  B->Address = qemu_plugin_tb_vaddr(TB);
  B->Instructions = qemu_plugin_tb_n_insns(TB);
  B->Next = atomic_exchange(&Blocks, B);
  qemu_plugin_register_vcpu_tb_exec_cb(TB, execute, NoRegisterAccess, B);
}

static void report(PluginId Id, void *Data) {
  (void)Id, (void)Data;
  for (struct Block *B = Blocks; B; B = B->Next) {
    uint64_t Executions = atomic_exchange(&B->Executions, 0);
    if (!Executions)
      continue;
    char Line[64];
    snprintf(Line, sizeof Line, "%" PRIu64 " %zu %" PRIu64 "\n", B->Address,
             B->Instructions, Executions);
    qemu_plugin_outs(Line);
  }
  qemu_plugin_outs("\n");
}

static void afterSyscall(PluginId Id, unsigned CPU, int64_t Number,
                         int64_t Result) {
  (void)CPU, (void)Result;
  if (Number == AArch64Getppid)
    report(Id, NULL);
}

const int qemu_plugin_version = 1;

int qemu_plugin_install(PluginId Id, const void *Info, int Argc, char **Argv) {
  (void)Info, (void)Argc, (void)Argv;
  qemu_plugin_register_vcpu_tb_trans_cb(Id, translate);
  qemu_plugin_register_vcpu_syscall_ret_cb(Id, afterSyscall);
  qemu_plugin_register_atexit_cb(Id, report, NULL);
  return 0;
}
