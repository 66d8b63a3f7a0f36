// The hooks that the kit writes into a copy of a submission, to count its steps and see its values.
#ifndef WORDLADDER_PROBE
#define WORDLADDER_PROBE

#include <string>
#include <string_view>
#include <utility>

namespace wordladder {

#pragma GCC visibility push(default)
extern int chosen_edit;
bool logs(int level);
void note(int hook, const std::string& text);
void count(int hook, long steps);
void step(int hook, int call);
int enter(int hook);
#pragma GCC visibility pop

inline bool is(int edit) { return edit == chosen_edit; }

// Returns `value` as C++ would write it. A pointer is never followed, as it may not be valid.
template <class T> std::string shown(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
        return {'\'', value >= ' ' && value <= '~' ? value : '?', '\''};
    } else if constexpr (std::is_arithmetic_v<T>) {
        return std::to_string(value);
    } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
        return '"' + std::string(value.substr(0, 200)) + '"';
    } else if constexpr (requires { value.c.begin(); }) {  // A queue or a stack.
        return shown(value.c);
    } else if constexpr (requires { value.first; value.second; }) {
        return "{" + shown(value.first) + ", " + shown(value.second) + "}";
    } else if constexpr (requires { typename T::value_type; value.size(); value.begin(); }) {
        if (value.size() > 40) return "<" + std::to_string(value.size()) + " items>";
        std::string text;
        for (const auto& item : value) text += ", " + shown(item);
        return "{" + text.erase(0, 2) + "}";
    } else {
        return "...";
    }
}

template <class T> void value(int hook, int level, const T& held) {
    if (logs(level)) note(hook, shown(held));
}

template <class T> T&& result(int hook, T&& returned) {
    value(hook, 1, returned);
    return static_cast<T&&>(returned);
}

// Counts a built-in's pass over `items`. A set or a map is passed over only if `keyed_too`.
template <class T> T&& charge(int hook, int per_step, bool keyed_too, T&& items) {
    using Items = std::decay_t<T>;
    if constexpr (requires { items.size(); } && !std::is_same_v<Items, std::string>) {
        if (keyed_too || !requires { typename Items::key_type; }) count(hook, items.size() / per_step);
    }
    return static_cast<T&&>(items);
}

}  // namespace wordladder

#endif
