// Converts the judge's arguments to the types that the submitted function takes, calls the
// function, and writes its result as JSON.
#ifndef WORDLADDER_HARNESS
#define WORDLADDER_HARNESS

// Avoid <memory>, which declares names such as `link` and `pipe` that a submission may define.
#include <deque>
#include <list>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "probe.h"

namespace wordladder {

struct Value {
    std::string text;
    std::vector<Value> items;
};
using Entry = std::string (*)(const Value&);

// The types of a part's signature.
struct Word;
using Number = int;
using Truth = bool;
template <class Item> struct List;

#pragma GCC visibility push(default)
int serve();
void add_callee(const char* path, const char* label, Entry entry);
std::string quoted(std::string_view text);
[[noreturn]] void cannot_call(const char* why);
// These are in the shared library, so that a submission of the usual types compiles sooner.
void read(const Value& given, std::string& word);
void read(const Value& given, std::vector<std::string>& words);
void read(const Value& given, Number& number);
std::string written(long long number);
std::string written(const char* text);
#pragma GCC visibility pop

// Owns the object on which a method is called. The object may be too large for the stack.
template <class T> struct Owned {
    T* object;
    T* operator->() { return object; }
    ~Owned() {
        if constexpr (requires { delete object; }) delete object;
    }
};
template <class T> Owned<T> owned(T* object) { return {object}; }

template <class Item> struct Array : std::vector<Item> {
    operator Item*() { return this->data(); }
};

// A word for a function that takes C strings beside a list of std::string.
struct CText : std::string {
    operator const char*() const { return c_str(); }
};

// In<Box, Text, T>::type is the C++ type for the signature's type T, with each list held in a Box
// and each word in a Text.
template <template <class...> class Box, class Text, class T> struct In { using type = T; };
template <template <class...> class Box, class Text> struct In<Box, Text, Word> { using type = Text; };
template <template <class...> class Box, class Text, class T> struct In<Box, Text, List<T>> {
    using type = Box<typename In<Box, Text, T>::type>;
};
template <template <class...> class Box, class T> struct In<Box, CText, List<T>> : In<Box, std::string, List<T>> {};

inline void read(const Value& given, CText& word) { word.assign(given.text); }
inline void read(const Value& given, std::string_view& word) { word = given.text; }
inline void read(const Value& given, const char*& word) { word = given.text.c_str(); }
inline void read(const Value& given, char*& word) { word = const_cast<char*>(given.text.c_str()); }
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
        return written(value ? "true" : "false");
    } else if constexpr (std::is_integral_v<T>) {
        return written(static_cast<long long>(value));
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

template <class T> struct Argument {
    T value{};
    explicit Argument(const Value& given) { wordladder::read(given, value); }
};

// Calls a Function on the values `given`, passed as the reference types Arguments.
template <class Function, class... Arguments, std::size_t... At>
std::string call(const Value* given, std::index_sequence<At...>) {
    auto result = [](Argument<std::decay_t<Arguments>>&&... each) {
        if constexpr (std::is_void_v<std::invoke_result_t<Function, Arguments...>>) {
            Function()(static_cast<Arguments>(each.value)...);
            return written("null");
        } else {
            return wordladder::json(Function()(static_cast<Arguments>(each.value)...));
        }
    };
    return result(Argument<std::decay_t<Arguments>>(given[At])...);
}

template <class Function, class... Arguments> std::string run(const Value& given) {
    return call<Function, Arguments...>(given.items.data(), std::index_sequence_for<Arguments...>());
}

template <class Function, class... Arguments> std::string run_with_length(const Value& given) {
    Value counted = given;
    counted.items.push_back({std::to_string(given.items.back().items.size()), {}});
    return run<Function, Arguments..., Number&>(counted);
}

// Each of these types is a style in which a function may take its arguments. `entry` returns the
// Entry that calls a Function in that style, or returns void if the Function takes another style.
template <template <class...> class Box, class Text> struct Style {
    template <class Function, class... Types> static auto entry() {
        if constexpr (std::is_invocable_v<Function, typename In<Box, Text, Types>::type&...>) {
            return &run<Function, typename In<Box, Text, Types>::type&...>;
        } else if constexpr (std::is_invocable_v<Function, typename In<Box, Text, Types>::type&&...>) {
            return &run<Function, typename In<Box, Text, Types>::type&&...>;
        }
    }
};
template <class Text> struct ArrayAndLength {
    template <class Function, class... Types> static auto entry() {
        if constexpr (std::is_invocable_v<Function, typename In<Array, Text, Types>::type&..., Number&>) {
            return &run_with_length<Function, typename In<Array, Text, Types>::type&...>;
        }
    }
};

// Returns the Entry of the first of the styles that a Function takes, or null if it takes none.
template <class... Styles> struct FirstOf {
    template <class Function, class... Types> static Entry entry() { return nullptr; }
};
template <class First, class... Others> struct FirstOf<First, Others...> {
    template <class Function, class... Types> static Entry entry() {
        if constexpr (std::is_void_v<decltype(First::template entry<Function, Types...>())>) {
            return FirstOf<Others...>::template entry<Function, Types...>();
        } else {
            return First::template entry<Function, Types...>();
        }
    }
};
using AnyStyle = FirstOf<
    Style<std::vector, std::string>, Style<std::unordered_set, std::string>,
    Style<std::set, std::string>, Style<std::list, std::string>, Style<std::deque, std::string>,
    Style<std::vector, std::string_view>, Style<std::unordered_set, std::string_view>,
    Style<std::vector, const char*>, Style<std::vector, CText>, ArrayAndLength<std::string>,
    ArrayAndLength<char*>, ArrayAndLength<const char*>>;

// Offers the judge one way to call the function `path`, if that way takes the signature's Types.
template <class... Types, class Function> bool offer(const char* path, const char* label, Function) {
    Entry entry = AnyStyle::entry<Function, Types...>();
    if (entry) add_callee(path, label, entry);
    return entry;
}

}  // namespace wordladder

#endif
