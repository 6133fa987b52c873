/* Linked beside a paste, this kills the program at any system call that QingdaoU's Judger forbids.
   The filter starts just before main, so the start-up of this machine's libc plays no part. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ALLOW(name) \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

/* The sandbox also allows opening a file for reading, which no paste needs. */
static struct sock_filter rules[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
    ALLOW(access), ALLOW(arch_prctl), ALLOW(brk), ALLOW(clock_gettime), ALLOW(close),
    ALLOW(exit_group), ALLOW(faccessat), ALLOW(fstat), ALLOW(futex), ALLOW(getrandom), ALLOW(lseek),
    ALLOW(mmap), ALLOW(mprotect), ALLOW(munmap), ALLOW(newfstatat), ALLOW(pread64), ALLOW(prlimit64),
    ALLOW(read), ALLOW(readlink), ALLOW(readv), ALLOW(rseq), ALLOW(set_robust_list),
    ALLOW(set_tid_address), ALLOW(write), ALLOW(writev),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL),
};

__attribute__((constructor)) static void enter_sandbox(void) {
    struct sock_fprog filter;
    filter.len = sizeof rules / sizeof rules[0];
    filter.filter = rules;
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
        _exit(99);
}
