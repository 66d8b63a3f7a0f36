// The C++ worker's main loop: reads the judge's requests, calls the submission and sends replies.
// docs/worker-protocol.md defines the requests and the replies.
#include "harness.h"

#include <cxxabi.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>
#include <unwind.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif
#ifdef SANITIZED
#include <sanitizer/asan_interface.h>
#endif

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <iostream>

namespace {

// The file descriptors of the judge's pipes. They are high enough to stay out of the submission's
// way, and they stay open across a restart.
const int REQUESTS = 100, REPLIES = 101;
const char MARK[] = "\x1e" "reply\x1e";
const char* stack_top;
char signal_stack[1 << 18];

// One way to call a submitted function.
struct Callee {
    std::string path, label;
    wordladder::Entry entry;
};

std::vector<Callee>& callees() {
    static std::vector<Callee> offered;
    return offered;
}

void send(std::string_view text) {
    for (ssize_t sent; !text.empty() && (sent = write(REPLIES, text.data(), text.size())) > 0;) {
        text.remove_prefix(sent);
    }
}

// Executes this program again, which is the only way to reset the submission's globals. The process
// id and its CPU clock stay the same.
[[noreturn]] void restart() {
    execl("./program", "./program", static_cast<char*>(nullptr));
    _exit(1);
}

// Returns `address` as the program's file has it, or 0 if the address is in a shared library.
uintptr_t in_program(uintptr_t address) {
#ifdef __APPLE__
    address -= _dyld_get_image_vmaddr_slide(0);
    return address >> 30 == 4 ? address : 0;
#else
    return address >> 30 == 0 ? address : 0;
#endif
}

// Sends the judge the code addresses on the current stack. This function may run inside a signal
// handler, so it allocates no memory.
void send_stack() {
    int left = 60;
    auto send_frame = [](_Unwind_Context* frame, void* left) {
        int is_exact;
        uintptr_t address = _Unwind_GetIPInfo(frame, &is_exact);
        address = in_program(address - !is_exact);
        char text[24];
        snprintf(text, sizeof text, " 0x%lx", static_cast<unsigned long>(address));
        if (address) send(text);
        return --*static_cast<int*>(left) ? _URC_NO_REASON : _URC_END_OF_STACK;
    };
    _Unwind_Backtrace(send_frame, &left);
}

// What the probe has seen of the current call. docs/worker-protocol.md defines its log.
struct Probe {
    long limit = -1, total = 0, counts[8192] = {};
    int level = 0, last = 0, calls = 0;
    std::string log;
} probe;

// Returns the steps of each hook so far. Like `send_stack`, it allocates no memory.
std::string_view tally() {
    static char text[sizeof probe.counts * 4];
    char* end = text;
    for (int hook = 0; hook < 8192; hook++) {
        if (probe.counts[hook]) end += snprintf(end, 32, " %d:%ld", hook, probe.counts[hook]);
    }
    return {text, size_t(end - text)};
}

// Sends the probe's log, if the call was probed.
void end_probe() {
    if (probe.limit < 0) return;
    char heading[64];
    send({heading, size_t(snprintf(heading, 64, "\x1f%ld %d", probe.total, probe.last))});
    send(tally());
    send(probe.log);
    send("\x1f");
    probe.limit = -1;
}

[[noreturn]] void fail(std::string_view quoted_error) {
    fflush(stdout);
    end_probe();
    send(MARK);
    send("{\"reply\":\"threw\",\"error\":");
    send(quoted_error);
    send(",\"stack\":\"");
    send_stack();
    send("\"}\n");
    restart();
}

void on_crash(int number, siginfo_t* details, void*) {
    auto address = static_cast<const char*>(details->si_addr);
    bool is_bad_address = number == SIGSEGV || number == SIGBUS;
    if (is_bad_address && address < stack_top && stack_top - address < (1L << 30)) {
        fail("\"Stack overflow\"");
    }
    fail(number == SIGFPE    ? "\"Arithmetic error: division by zero\""
         : number == SIGABRT ? "\"The program aborted\""
         : number == SIGILL || number == SIGTRAP
             ? "\"Undefined behaviour, such as a missing return or an index out of range\""
             : "\"Segmentation fault\"");
}

void on_dump(int, siginfo_t*, void*) {
    send("\n\x1e");
    send_stack();
    send("\n");
    _exit(1);
}

// Reports an uncaught exception. The stack has not been unwound, so it still shows the throw.
void on_terminate() {
    const std::type_info* type = abi::__cxa_current_exception_type();
    if (!type) fail("\"The program called terminate()\"");
    std::string error = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    try {
        throw;
    } catch (const std::exception& thrown) {
        error += std::string(": ") + thrown.what();
    } catch (...) {
        error = "An exception of type " + error;
    }
    fail(wordladder::quoted(error));
}

#ifdef SANITIZED
// Reports what AddressSanitizer has found, by the name that the first line of its `report` gives.
void on_finding(const char* report) {
    std::string_view text = report, before = "AddressSanitizer: ";
    text.remove_prefix(std::min(text.find(before), text.size()));
    fail(wordladder::quoted(text.substr(0, text.find('\n'))));
}
#endif

// Sets up the pipes and the signal handlers, before the submission's globals are constructed.
__attribute__((constructor)) void set_up() {
    stack_top = static_cast<const char*>(__builtin_frame_address(0));
    if (fcntl(REQUESTS, F_GETFD) < 0) {
        dup2(0, REQUESTS);
        dup2(1, REPLIES);
        dup2(open("/dev/null", O_RDONLY), 0);
    }
    dup2(REPLIES, 1);
    dup2(REPLIES, 2);
    setvbuf(stdout, nullptr, _IOLBF, 0);
    stack_t stack = {};
    stack.ss_sp = signal_stack;
    stack.ss_size = sizeof signal_stack;
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGUSR1}) {
        action.sa_sigaction = number == SIGUSR1 ? on_dump : on_crash;
        sigaction(number, &action, nullptr);
    }
    std::set_terminate(on_terminate);
#ifdef SANITIZED
    __sanitizer_set_report_fd(reinterpret_cast<void*>(static_cast<intptr_t>(open("/dev/null", O_WRONLY))));
    __asan_set_error_report_callback(on_finding);
#endif
}

std::string read_line(FILE* requests) {
    std::string line;
    for (int byte; (byte = getc_unlocked(requests)) != '\n'; line += char(byte)) {
        if (byte == EOF) _exit(0);
    }
    return line;
}

wordladder::Value read_value(FILE* requests) {
    std::string line = read_line(requests);
    wordladder::Value value{line.substr(1), {}};
    for (int left = line[0] == '[' ? std::stoi(value.text) : 0; left > 0; left--) {
        value.items.push_back(read_value(requests));
    }
    return value;
}

void silence() {
    std::cout.setstate(std::ios::failbit);
    std::cerr.setstate(std::ios::failbit);
    dup2(open("/dev/null", O_WRONLY), 1);
    setvbuf(stdout, nullptr, _IOFBF, 0);
}

// Returns the reply to a request to load or to call `entry`, which is `path` or `path#label`.
std::string respond(bool only_load, const std::string& entry, const wordladder::Value& given) {
    std::string labels;
    for (const Callee& each : callees()) {
        if (each.path != entry && each.path + "#" + each.label != entry) continue;
        if (!only_load) return "{\"reply\":\"returned\",\"value\":" + each.entry(given) + "}\n";
        labels += "," + wordladder::quoted(each.label);
    }
    if (labels.empty()) {
        std::string why = "the kit found no way to call " + entry + " with the part's arguments";
        wordladder::cannot_call(why.c_str());
    }
    return "{\"reply\":\"loaded\",\"callees\":[" + labels.substr(1) + "]}\n";
}

}  // namespace

#ifdef __GLIBCXX__
// libstdc++ calls this function when one of its checks fails, such as for an index out of range.
namespace std {
void __glibcxx_assert_fail(const char*, int, const char*, const char* condition) noexcept {
    fail(wordladder::quoted(string("A check in the standard library failed: ") + condition));
}
}  // namespace std
#endif

int wordladder::chosen_edit;

bool wordladder::logs(int level) { return level <= probe.level && probe.log.size() < 600000; }

void wordladder::note(int hook, const std::string& text) {
    if (probe.level == 0 && probe.log.empty()) probe.log.append("\n#").append(tally());
    probe.log += "\n" + std::to_string(hook) + "=" + text.substr(0, 200);
}

void wordladder::count(int hook, long steps) {
    probe.counts[hook] += steps;
    if ((probe.total += steps) > probe.limit && probe.limit >= 0) fail("\"Out of steps\"");
}

void wordladder::step(int hook, int call) {
    count(probe.last = hook, 1);
    if (logs(1)) probe.log += "\n" + std::to_string(hook) + " " + std::to_string(call);
}

int wordladder::enter(int hook) {
    step(hook, ++probe.calls);
    return probe.calls;
}

void wordladder::add_callee(const char* path, const char* label, Entry entry) {
    callees().push_back({path, label, entry});
}

void wordladder::read(const Value& given, std::string& word) { word = given.text; }
void wordladder::read(const Value& given, Number& number) { number = std::stoi(given.text); }
void wordladder::read(const Value& given, std::vector<std::string>& words) {
    words.reserve(given.items.size());  // With no spare room, the sanitizer sees a step past the end.
    for (const Value& each : given.items) words.push_back(each.text);
}

std::string wordladder::written(long long number) { return std::to_string(number); }
std::string wordladder::written(const char* text) { return text; }

void wordladder::cannot_call(const char* why) {
    fail(wordladder::quoted(std::string("CannotCall: ") + why));
}

std::string wordladder::quoted(std::string_view text) {
    std::string json = "\"";
    for (unsigned char byte : text) {
        char escape[8];
        bool is_plain = byte >= ' ' && byte != '"' && byte != '\\';
        is_plain ? json += char(byte) : json.append(escape, snprintf(escape, 8, "\\u%04x", byte));
    }
    return json + "\"";
}

int wordladder::serve() {
    FILE* requests = fdopen(REQUESTS, "r");
    // Read the request's first byte unbuffered, because a restart would lose any buffered input.
    for (char verb; ::read(REQUESTS, &verb, 1) == 1;) {
        if (verb == 'R') restart();
        std::string heading = read_line(requests);
        if (verb == 'P') {
            probe = {};
            sscanf(read_line(requests).c_str(), "%ld %d %d", &probe.limit, &probe.level, &chosen_edit);
        }
        wordladder::Value given = read_value(requests);
        if (heading[1] == '1' && std::cout.good()) silence();
        std::string reply = respond(verb == 'L', heading.substr(2), given);
        std::cout.flush();
        fflush(stdout);
        end_probe();
        send(MARK + reply);
    }
    _exit(0);
}
