// The part of the harness that must be in the program itself. The rest is a shared library, so that
// a submission's global named `open` or `write` cannot take the place of the C library's function.
namespace wordladder {
int serve();
}

int main() { return wordladder::serve(); }

// A leak is no fault in an answer. The harness reports crashes and finds their lines by itself.
extern "C" __attribute__((visibility("default"), no_sanitize("address"))) const char*
__asan_default_options() {
    return "detect_leaks=0:detect_odr_violation=0:detect_stack_use_after_return=1:symbolize=0:"
           "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:malloc_context_size=0:"
           "allocator_may_return_null=1:quarantine_size_mb=32:disable_coredump=0";
}
