// Converts the judge's arguments to the container types that the submitted function takes, calls
// the function, and writes its result as JSON.
#ifndef WORDLADDER_HARNESS
#define WORDLADDER_HARNESS

#include <deque>
#include <list>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_set>
#include <vector>
// Avoid <memory>, which declares names such as `link` and `pipe` that a submission may define.
#include <bits/unique_ptr.h>

namespace wordladder {

struct Value {
    std::string text;
    std::vector<Value> items;
};
using Entry = std::string (*)(const Value&);
using Word = std::string;
using Number = int;
using Truth = bool;
template <class Item> struct List {};

bool offer(const char* path, Entry entry);
std::string quoted(std::string_view text);
[[noreturn]] void cannot_call(const char* why);

template <class Item> struct Array : std::vector<Item> {
    operator Item*() { return this->data(); }
};

// In<Box, T>::type is the C++ type for the signature's type T, with each list held in a Box.
template <template <class...> class Box, class T> struct In { using type = T; };
template <template <class...> class Box, class T> struct In<Box, List<T>> {
    using type = Box<typename In<Box, T>::type>;
};

inline void read(const Value& given, Word& word) { word = given.text; }
inline void read(const Value& given, Number& number) { number = std::stoi(given.text); }
inline void read(const Value& given, Truth& truth) { truth = given.text == "1"; }
template <class Box> void read(const Value& given, Box& box) {
    for (const Value& each : given.items) {
        typename Box::value_type item;
        wordladder::read(each, item);
        box.insert(box.end(), std::move(item));
    }
}

template <class T> std::string json(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_integral_v<T>) {
        return std::to_string(value);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        return wordladder::quoted(value);
    } else if constexpr (requires { value.begin(); }) {
        std::string text;
        for (const auto& item : value) text += "," + wordladder::json(item);
        return "[" + text.erase(0, 1) + "]";
    } else {
        cannot_call("the function must return a bool, an integer, a string or a container of them");
    }
}

template <class... Arguments, class Function> std::string run(Function function, const Value& given) {
    std::tuple<Arguments...> arguments;
    auto next = given.items.begin();
    std::apply([&](auto&... each) { (wordladder::read(*next++, each), ...); }, arguments);
    if constexpr (std::is_void_v<std::invoke_result_t<Function, Arguments&...>>) {
        std::apply(function, arguments);
        return "null";
    } else {
        return wordladder::json(std::apply(function, arguments));
    }
}

template <template <class...> class Box, class Function, class... Types>
constexpr bool takes = std::is_invocable_v<Function, typename In<Box, Types>::type&...>;

template <class... Types, class Function> std::string call(Function function, const Value& given) {
    if constexpr (takes<std::vector, Function, Types...>) {
        return run<typename In<std::vector, Types>::type...>(function, given);
    } else if constexpr (takes<std::unordered_set, Function, Types...>) {
        return run<typename In<std::unordered_set, Types>::type...>(function, given);
    } else if constexpr (takes<std::set, Function, Types...>) {
        return run<typename In<std::set, Types>::type...>(function, given);
    } else if constexpr (takes<std::list, Function, Types...>) {
        return run<typename In<std::list, Types>::type...>(function, given);
    } else if constexpr (takes<std::deque, Function, Types...>) {
        return run<typename In<std::deque, Types>::type...>(function, given);
    } else if constexpr (takes<Array, Function, Types..., Number>) {
        Value counted = given;  // A C array is followed by its length.
        counted.items.push_back({std::to_string(given.items.back().items.size()), {}});
        return run<typename In<Array, Types>::type..., Number>(function, counted);
    } else {
        cannot_call("the function does not take the part's arguments");
    }
}

template <class Owner> std::unique_ptr<Owner> instance() {
    if constexpr (requires { new Owner(); }) {
        return std::unique_ptr<Owner>(new Owner());
    } else {
        cannot_call("the function's class needs a constructor without parameters");
    }
}

}  // namespace wordladder

#endif
